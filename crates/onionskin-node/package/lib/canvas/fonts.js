// Fonts of the program's own: `registerFont` as in `canvas`, and `GlobalFonts` as in `@napi-rs/canvas`.
import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { bytesIn } from './image.js';
import { host } from './world.js';

/** @typedef {{weight?: string | number, style?: string, stretch?: string, unicodeRange?: string}} Descriptors */

const EMBEDDED = ['Liberation Mono', 'Liberation Sans', 'Liberation Serif'];

/** @type {Map<object, {family: string, apply: () => void}>} By key, in order. */
const registered = new Map();

/** @param {string} family @param {() => void} apply @returns {object} Its key. */
function register(family, apply) {
  apply();
  const key = {};
  registered.set(key, { family, apply });
  return key;
}

/**
 * @param {Uint8Array} bytes
 * @param {string | undefined} name By default, the one in the file.
 * @param {Descriptors} [descriptors]
 */
function add(bytes, name, { weight = '', style = '', stretch = '', unicodeRange = '' } = {}) {
  const family = name ?? host.fontFamily(bytes) ?? '';
  const fault = host.checkFont(bytes, family);
  if (fault) throw new Error(fault);
  return register(family, () => host.addFont(family, bytes, weight, style, stretch, unicodeRange));
}

/** @param {object[]} keys @returns {number} How many were registered. */
function remove(keys) {
  const count = keys.filter((key) => registered.delete(key)).length;
  host.clearFonts();
  for (const { apply } of registered.values()) apply();
  return count;
}

/** @param {string} path @param {Descriptors & {family: string}} face */
export function registerFont(path, face) {
  if (typeof face?.family !== 'string') throw new TypeError('registerFont needs a path and {family}');
  add(readFileSync(path), face.family, face);
}

export function deregisterAllFonts() {
  remove([...registered.keys()]);
}

/** @param {() => object} work @returns {object | null} `@napi-rs/canvas` throws nothing here, so the cause is a warning. */
function orNull(work) {
  try {
    return work();
  } catch (error) {
    process.emitWarning(error.message, 'OnionskinWarning');
    return null;
  }
}

export const GlobalFonts = {
  get families() {
    const names = new Set([...EMBEDDED, ...Array.from(registered.values(), ({ family }) => family)]);
    return Array.from(names, (family) => ({ family }));
  },

  register(font, name, descriptors) {
    const bytes = bytesIn(font);
    if (!bytes) throw new TypeError('GlobalFonts.register needs a buffer');
    return orNull(() => add(bytes.slice(), name, descriptors));
  },

  registerFromPath: (path, name, descriptors) => orNull(() => add(readFileSync(path), name, descriptors)),

  loadFontsFromDir(folder) {
    const files = readdirSync(folder, { recursive: true }).filter((file) => /\.([ot]tf|ttc|woff2?)$/i.test(file));
    return files.sort().filter((file) => GlobalFonts.registerFromPath(join(folder, file))).length;
  },

  has: (name) => host.isBuiltInFont(name) || [...registered.values()].some(({ family }) => family.toLowerCase() === name.toLowerCase()),
  setAlias: (name, alias) => GlobalFonts.has(name) && Boolean(register(alias, () => host.addFont(alias, `${name}`, '', '', '', ''))),
  remove: (key) => remove([key]) > 0,
  removeBatch: (keys) => remove(keys),
  removeAll: () => remove([...registered.keys()]),
};
