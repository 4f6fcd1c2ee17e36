// Builds the shim's `host` in whichever realm runs this file. The native side is src/engine/calls.rs.
import { createBatch } from './batch.js';

// A page may take these names for its own.
const { ArrayBuffer, Error, Function, Object, RangeError, TypeError } = globalThis;

/**
 * @typedef {object} Surroundings
 * @property {new (message: string, name: string) => Error} DOMException
 * @property {() => string} stack The trace of the user's script that is running.
 * @property {(error: unknown) => string | undefined} stackOf
 * @property {(name: string, ...args: unknown[]) => unknown} shim Calls one of the shim's exports.
 * @property {boolean} namesLines Whether a warning must have the line that caused it.
 */

/**
 * @param {(helpers: Function[]) => any[]} bind
 * @param {Surroundings} surroundings
 * @returns {Record<string, any>} Beside the functions it has `key`, the symbol under which an object carries its number.
 */
export function createHost(bind, { DOMException, stack, stackOf, shim, namesLines }) {
  const classes = { __proto__: null, Error, RangeError, TypeError };
  const helpers = [
    (value) => +value,
    (value) => `${value}`,
    (name, message) => (classes[name] ? new classes[name](message) : new DOMException(message, name)),
    (...items) => items,
    (list, more) => list.push(...more),
    (...parts) => {
      const record = {};
      for (let i = 0; i < parts.length; i += 2) record[parts[i]] = parts[i + 1];
      return record;
    },
    (length) => new ArrayBuffer(length),
    (prototype, value) => Object.defineProperty(Object.create(prototype), key, { value }),
    stack,
    stackOf,
    shim,
  ];
  const [key, numbers, letters, marks, roles, ...functions] = bind(helpers);
  const queuing = createBatch({ key, numbers, letters, marks, roles }, namesLines);
  // The native side does not keep the helpers alive.
  const host = { key, helpers };
  functions.forEach(([group, name, length, direct], index) => {
    const member = queuing(group, name, index, direct) ?? Object.setPrototypeOf(direct, Function.prototype);
    (group ? (host[group] ??= {}) : host)[name] = Object.defineProperties(member, { name: { value: name }, length: { value: length } });
  });
  return host;
}
