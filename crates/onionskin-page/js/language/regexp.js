// `RegExp.$1` and its kin, which older libraries read. Keeping them slows every match, so they
// are switched on only once a script mentions them.
import { expose } from '../core/host.js';

let installed = false;

/** @param {string} source A script that is about to run. */
export function prepareLegacyRegExp(source) {
  if (installed || !(source.includes('RegExp.$') || source.includes('RegExp.lastMatch'))) return;
  installed = true;
  let last = [];
  const { exec: engineExec } = RegExp.prototype;
  expose({
    exec(text) {
      const match = engineExec.call(this, text);
      if (match) last = match.slice();
      return match;
    },
  }, RegExp.prototype);
  for (let group = 0; group <= 9; group++) {
    Object.defineProperty(RegExp, group ? `$${group}` : 'lastMatch', { get: () => last[group] ?? '', configurable: true });
  }
}
