// `CSSStyleDeclaration`: a block of declarations, or a computed style, as an object with a property for each CSS name.
import { exposeClasses, host } from '../core/host.js';

/** @param {string} name As in `backgroundColor`. */
export const toDashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * @param {string} text
 * @param {string} separator
 * @returns {string[]} The parts between those that are outside brackets and quotes.
 */
export const split = (text, separator) => host.splitCss(text, separator).filter(Boolean);

/**
 * What a style object is a view of.
 * @typedef {object} Source
 * @property {(name: string) => string} value
 * @property {() => string[]} names
 * @property {() => string} [read] The text of a block; a computed style has none.
 * @property {(text: string) => void} [write]
 */

const SOURCE = Symbol('source');
const normalised = (name) => (String(name).startsWith('--') ? String(name) : String(name).toLowerCase());

/** @param {Source} source @param {(text: string) => string} change */
function edit(source, change) {
  if (!source.write) throw new DOMException('a computed style is read-only', 'NoModificationAllowedError');
  const old = source.read();
  const text = change(old);
  if (text !== old) source.write(text);
}

class CSSStyleDeclaration {
  get length() { return this[SOURCE].names().length; }
  get cssText() { return host.blockText(this[SOURCE].read?.() ?? ''); }
  set cssText(text) { edit(this[SOURCE], () => host.blockText(text ?? '')); }
  get parentRule() { return null; }
  item(index) { return this[SOURCE].names()[index] ?? ''; }
  getPropertyValue(name) { return this[SOURCE].value(normalised(name)); }
  getPropertyPriority(name) { return host.blockStresses(this[SOURCE].read?.() ?? '', normalised(name)) ? 'important' : ''; }
  [Symbol.iterator]() { return this[SOURCE].names().values(); }

  setProperty(name, value, priority) {
    const written = value === null ? '' : String(value);
    edit(this[SOURCE], (text) => host.blockWith(text, normalised(name), written, /^important$/i.test(priority)));
  }

  removeProperty(name) {
    const old = this.getPropertyValue(name);
    this.setProperty(name, '');
    return old;
  }
}

/** @type {Map<string, string>} The CSS name that each key stands for. */
const names = new Map([['cssFloat', 'float']]);

/** @param {string | symbol} key @returns {string | undefined} */
function nameOf(key) {
  if (typeof key === 'string' && !names.has(key) && !key.startsWith('--')) {
    const name = toDashed(key).replace(/^webkit-/, '-webkit-');
    if (host.isProperty(name)) names.set(key, name);
  }
  return names.get(key);
}

const HANDLER = {
  has: (style, key) => key in style || nameOf(key) !== undefined,
  get(style, key) {
    if (key in style) return style[key];
    return nameOf(key) ? style[SOURCE].value(nameOf(key)) : typeof key === 'string' && key >= 0 ? style[SOURCE].names()[key] : undefined;
  },
  set(style, key, value) {
    if (nameOf(key)) edit(style[SOURCE], (text) => host.blockWith(text, nameOf(key), value === null ? '' : String(value), false));
    else style[key] = value;
    return true;
  },
};

/** @param {Source} source @returns {CSSStyleDeclaration} */
export const styleObject = (source) => new Proxy(Object.assign(new CSSStyleDeclaration(), { [SOURCE]: source }), HANDLER);

/**
 * @param {() => string} read
 * @param {(text: string) => void} write
 * @returns {CSSStyleDeclaration} A view of a `style` attribute, or of the inside of a rule.
 */
export const blockObject = (read, write) =>
  styleObject({ read, write, value: (name) => host.blockValue(read(), name), names: () => host.blockNames(read()) });

exposeClasses({ CSSStyleDeclaration });
