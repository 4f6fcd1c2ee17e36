// Stands in for what a browser has and this shim does not. A page that only tests for it finds it, as
// it would there, and is not reported; using it is an error of a kind. Once that kind is allowed
// it is absent, so that the page's fallback runs.
import { expose, host } from './host.js';
import { lacks } from './notices.js';

/**
 * @param {string} kind
 * @param {string} feature
 * @returns {Function} It can be called or constructed, and then reports and throws.
 */
function refusal(kind, feature) {
  return function refuse() {
    lacks(kind, feature, 'using it throws');
    throw new DOMException(`${feature} is not supported`, 'NotSupportedError');
  };
}

/**
 * @param {string} kind
 * @param {object} holder
 * @param {string} prefix What messages put before each name.
 * @param {string} names Classes and functions, separated by white space; `a.b` is a member of one, or of
 *   an object. A name that `holder` has is left alone.
 */
export function standIn(kind, holder, prefix, names) {
  if (host.allows(kind)) return;
  for (const path of names.trim().split(/\s+/)) {
    const steps = path.split('.');
    steps.reduce((object, name, i) => {
      if (!(name in object)) expose({ [name]: i < steps.length - 1 ? {} : refusal(kind, prefix + path) }, object);
      return i < steps.length - 1 ? object[name] : undefined;
    }, holder);
  }
}
