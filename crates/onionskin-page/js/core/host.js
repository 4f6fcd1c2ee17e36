// The native functions (see src/bindings), hidden from the page, and the way that names are shown to it.

/** @type {Record<string, Function>} */
export const host = globalThis.host;
delete globalThis.host;

/** @type {{url: string, encoding: string, width: number, height: number, pixelRatio: number, touch: boolean, selector?: string, stack: boolean, canvasSize?: number[]}} */
export const settings = host.settings();

/** The page's global object. Its own `window` and `globalThis` can be overwritten; this cannot. */
export const window = globalThis;

/** @type {WeakSet<Function>} The functions and classes that stand for a browser's own. */
export const exposed = new WeakSet();

/**
 * Defines properties that the page may replace or shadow, as it may a browser's.
 * @param {Record<string, unknown>} members
 * @param {object} [target]
 */
export function expose(members, target = window) {
  for (const name of Object.keys(members)) {
    const value = members[name];
    if (typeof value === 'function') exposed.add(value);
    Object.defineProperty(target, name, { value, writable: true, configurable: true });
  }
}

/**
 * Makes classes global, each named by `Object.prototype.toString` as in a browser.
 * @param {Record<string, Function>} classes
 */
export function exposeClasses(classes) {
  for (const name of Object.keys(classes)) {
    Object.defineProperty(classes[name].prototype, Symbol.toStringTag, { value: name, configurable: true });
  }
  expose(classes);
}

/**
 * Copies methods and accessors onto each target.
 * @param {object} members
 * @param {...object} targets
 */
export function mixin(members, ...targets) {
  const descriptors = Object.getOwnPropertyDescriptors(members);
  for (const target of targets) Object.defineProperties(target, descriptors);
}

/**
 * Gives `target` methods that have no effect on a picture.
 * @param {object} target
 * @param {string} names Separated by spaces.
 */
export function ignoreCalls(target, names) {
  for (const name of names.split(' ')) expose({ [name]() {} }, target);
}

/**
 * Throws as a browser does when a call has too few arguments.
 * @param {ArrayLike<unknown>} args
 * @param {number} count
 */
export function requireArguments(args, count) {
  if (args.length < count) throw new TypeError(`${count} arguments required, but only ${args.length} present`);
}
