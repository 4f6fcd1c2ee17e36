// Structured cloning, in two halves: a value is packed where it is sent and unpacked where it
// arrives, since each worker has classes of its own.
import { DOMMatrix, DOMMatrixReadOnly, DOMPoint, DOMRect } from '../canvas/geometry.js';
import { ImageData } from '../canvas/image-data.js';
import { expose, requireArguments, window } from '../core/host.js';
import { Blob, File, bytesOfBlob } from '../web/blob.js';

/**
 * How objects of a class travel. `parts` are values that `make` needs first, and `fill` those that
 * may lead back to the object. `hold` and `move` give data that is passed on as it is.
 * @typedef {{
 *   Class: Function, make: Function, parts?: Function, contents?: Function, fill?: Function, hold?: Function, move?: Function,
 * }} Kind
 * @typedef {{kind: string, held?: unknown, parts?: unknown[], contents?: unknown[]}} Packed
 */

const builtIn = (names) => Object.fromEntries(names.split(' ').map((name) => [name, window[name]]));
const VIEWS = builtIn('Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array BigUint64Array DataView');
const ERRORS = builtIn('Error EvalError RangeError ReferenceError SyntaxError TypeError URIError');
const UNCLONEABLE = Object.values(builtIn('Promise WeakMap WeakSet'));
const refuse = (what) => new DOMException(`${what} could not be cloned`, 'DataCloneError');

/** @param {object} twin @param {unknown[]} pairs Keys and values in turn. */
function fillProperties(twin, pairs) {
  for (let i = 0; i < pairs.length; i += 2) {
    if (pairs[i] === '__proto__') Object.defineProperty(twin, pairs[i], { value: pairs[i + 1], writable: true, enumerable: true, configurable: true });
    else twin[pairs[i]] = pairs[i + 1];
  }
}

/** @param {object} object */
function properties(object) {
  const pairs = [];
  for (const key of Object.keys(object)) pairs.push(key, object[key]);
  return pairs;
}

/** @param {Function} Class @param {(object: object) => unknown[]} parts The arguments that make its like. @returns {Kind} */
const constructed = (Class, parts) => ({ Class, parts, make: (held, ...args) => new Class(...args) });
/** @param {Function} Class @returns {Kind} */
const boxed = (Class) => ({ Class, hold: (box) => Class.prototype.valueOf.call(box), make: Object });

/** @type {Record<string, Kind>} A subclass comes before its base. */
const kinds = {
  Array: { Class: Array, hold: (array) => array.length, make: (length) => new Array(length), contents: properties, fill: fillProperties },
  ArrayBuffer: {
    Class: ArrayBuffer,
    hold: (buffer) => buffer.slice(0),
    move: (buffer) => buffer.transfer(),
    make: (buffer) => Object.setPrototypeOf(buffer, ArrayBuffer.prototype),
  },
  ...Object.fromEntries(Object.entries(VIEWS).map(([name, View]) =>
    [name, constructed(View, (view) => [view.buffer, view.byteOffset, view.length ?? view.byteLength])])),
  Map: {
    Class: Map,
    make: () => new Map(),
    contents: (map) => [...map].flat(),
    fill(map, pairs) { for (let i = 0; i < pairs.length; i += 2) map.set(pairs[i], pairs[i + 1]); },
  },
  Set: { Class: Set, make: () => new Set(), contents: (set) => [...set], fill: (set, items) => items.forEach((item) => set.add(item)) },
  Date: constructed(Date, (date) => [date.getTime()]),
  RegExp: constructed(RegExp, ({ source, flags }) => [source, flags]),
  DOMException: constructed(DOMException, ({ message, name }) => [message, name]),
  Error: {
    Class: ERRORS.Error,
    parts: ({ name, message, stack }) => [`${name}`, `${message}`, stack],
    make: (held, name, message, stack) => Object.defineProperty(new (Object.hasOwn(ERRORS, name) ? ERRORS[name] : ERRORS.Error)(message), 'stack', { value: stack, writable: true }),
    contents: (error) => (Object.hasOwn(error, 'cause') ? [error.cause] : []),
    fill: (error, causes) => causes.forEach((cause) => expose({ cause }, error)),
  },
  Boolean: boxed(Boolean),
  Number: boxed(Number),
  String: boxed(String),
  File: constructed(File, (file) => [[bytesOfBlob(file)], file.name, { type: file.type, lastModified: file.lastModified }]),
  Blob: constructed(Blob, (blob) => [[bytesOfBlob(blob)], { type: blob.type }]),
  ImageData: constructed(ImageData, ({ data, width }) => [data, width]),
  DOMPoint: constructed(DOMPoint, ({ x, y, z, w }) => [x, y, z, w]),
  DOMRect: constructed(DOMRect, ({ x, y, width, height }) => [x, y, width, height]),
  DOMMatrix: constructed(DOMMatrix, (matrix) => [matrix.toFloat64Array()]),
  DOMMatrixReadOnly: constructed(DOMMatrixReadOnly, (matrix) => [matrix.toFloat64Array()]),
};
/** @type {Kind} What is left: the own properties of any object of the page's. */
const PLAIN = { make: () => ({}), contents: properties, fill: fillProperties };

/** @param {Record<string, Kind>} more Classes that are defined after this module. One with only `move` must be transferred. */
export const defineCloning = (more) => void Object.assign(kinds, more);

/** @param {object} object @returns {string} Empty for a plain one. */
function kindOf(object) {
  const prototype = Object.getPrototypeOf(object);
  if (prototype === Object.prototype || prototype === null) return '';
  for (const name in kinds) if (object instanceof kinds[name].Class) return name;
  const tag = object[Symbol.toStringTag];
  const isTheBrowsers = typeof tag === 'string' && typeof window[tag] === 'function' && object instanceof window[tag];
  if (typeof object === 'function' || isTheBrowsers || UNCLONEABLE.some((Class) => object instanceof Class)) throw refuse(`a ${tag ?? typeof object}`);
  return '';
}

/**
 * @param {unknown} message
 * @param {Iterable<object> | {transfer?: Iterable<object>}} [options] What to move rather than copy.
 * @returns {{value: unknown, moved: Packed[]}}
 */
export function pack(message, options) {
  const transfer = [...(options?.[Symbol.iterator] ? options : options?.transfer ?? [])];
  /** @type {Map<object, Packed>} */
  const seen = new Map(transfer.map((object) => [object, { kind: kindOf(object) }]));
  if (seen.size < transfer.length || transfer.some((object) => object.detached || !kinds[seen.get(object).kind]?.move)) throw refuse('what was to be transferred');
  const visit = (value) => {
    if (typeof value === 'symbol') throw refuse('a symbol');
    if (Object(value) !== value) return value;
    if (seen.has(value)) return seen.get(value);
    const packed = { kind: kindOf(value) };
    const { hold, move, parts, contents } = kinds[packed.kind] ?? PLAIN;
    if ((move && !hold) || (packed.kind === 'ArrayBuffer' && value.detached)) throw refuse(`a ${packed.kind} that was not transferred`);
    seen.set(value, packed);
    return Object.assign(packed, { held: hold?.(value), parts: parts?.(value).map(visit), contents: contents?.(value).map(visit) });
  };
  const value = visit(message);
  return { value, moved: transfer.map((object) => Object.assign(seen.get(object), { held: kinds[seen.get(object).kind].move(object) })) };
}

/**
 * @param {{value: unknown, moved: Packed[]}} message
 * @returns {{data: unknown, ports: object[]}}
 */
export function unpack({ value, moved }) {
  const made = new Map();
  const visit = (packed) => {
    if (Object(packed) !== packed) return packed;
    if (made.has(packed)) return made.get(packed);
    const { make, fill } = kinds[packed.kind] ?? PLAIN;
    const object = make(packed.held, ...(packed.parts?.map(visit) ?? []));
    made.set(packed, object);
    fill?.(object, packed.contents.map(visit));
    return object;
  };
  return { data: visit(value), ports: [...moved].filter(({ kind }) => kind === 'MessagePort').map(visit) };
}

expose({
  structuredClone(value, options) {
    requireArguments(arguments, 1);
    return unpack(pack(value, options)).data;
  },
});
