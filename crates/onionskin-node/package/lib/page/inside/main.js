// The first module of a page's realm. It runs inside, so what it makes is of the page's own classes.
import { createHost } from '../../realm/host.js';
import { DOMException, installBuiltIns } from './built-ins.js';

const { Array, Object, Promise, String, eval: evaluateGlobally } = globalThis;

/**
 * @param {(helpers: Function[]) => any[]} bind
 * @param {{stack: Function, stackOf: Function, shim: Function, outside: import('./built-ins.js').Outside}} surroundings
 * @returns {Record<string, any>} The host, which is also left where the shim takes it from.
 */
export function furnish(bind, { outside, ...surroundings }) {
  installBuiltIns(outside);
  globalThis.host = createHost(bind, { ...surroundings, DOMException, namesLines: true });
  return globalThis.host;
}

/** @param {any} value From the test. @returns {any} With its arrays and plain objects made again here. */
function adopt(value) {
  if (Array.isArray(value)) return Array.from(value, adopt);
  const isPlain = Object.prototype.toString.call(value) === '[object Object]';
  return isPlain ? Object.fromEntries(Object.entries(value).map(([key, item]) => [key, adopt(item)])) : value;
}

/**
 * Runs the test's code as a script of the page. What it throws is the test's error, not the page's.
 * @param {Record<string, Function>} host
 * @param {string} source
 * @param {unknown[]} [args] With these, it is a function to call.
 * @returns {{value?: unknown, error?: string}}
 */
export function evaluate(host, source, args) {
  let outcome = { error: 'the promise has not settled, and time stands still between steps; keep its result in the page, and wait for that with until' };
  new Promise((resolve) => {
    const value = evaluateGlobally(source);
    resolve(args ? value(...adopt(args)) : value);
  }).then((value) => { outcome = { value }; }, (error) => { outcome = { error: String(error) }; });
  host.runMicrotasks();
  return outcome;
}
