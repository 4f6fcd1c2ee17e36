// `RegExp.$1` and its kin, which older libraries read. Keeping them slows every match, so they
// are switched on only once a script mentions them.
import { expose } from '../core/host.js';

const MENTION = /RegExp\.(\$|lastMatch|lastParen|leftContext|rightContext|input)/;

let installed = '$1' in RegExp;

/** @param {string} source A script that is about to run. */
export function prepareLegacyRegExp(source) {
  if (installed || !source.includes('RegExp.') || !MENTION.test(source)) return;
  installed = true;
  let last = Object.assign([''], { index: 0, input: '' });
  const { exec: engineExec } = RegExp.prototype;
  expose({
    exec(text) {
      const match = engineExec.call(this, text);
      if (match) last = Object.assign(match.slice(), { index: match.index, input: match.input });
      return match;
    },
  }, RegExp.prototype);
  const readers = {
    lastMatch: () => last[0],
    lastParen: () => last.slice(1).at(-1),
    leftContext: () => last.input.slice(0, last.index),
    rightContext: () => last.input.slice(last.index + last[0].length),
    input: () => last.input,
  };
  for (let group = 1; group <= 9; group++) readers[`$${group}`] = () => last[group];
  for (const [name, read] of Object.entries(readers)) Object.defineProperty(RegExp, name, { get: () => read() ?? '', configurable: true });
}
