// The page's own fonts: `@font-face`, `FontFace` and `document.fonts`.
import { exposeClasses, host } from '../core/host.js';
import { fontFailed } from '../core/notices.js';
import { later } from '../core/tasks.js';
import { split } from '../css/declarations.js';
import { EventTarget } from '../dom/events.js';
import { toBytes } from '../web/blob.js';
import { baseUrl, load } from '../web/resources.js';

const REGISTER = Symbol('register');
const BASE = Symbol('base');
const SITE = Symbol('site');
/**
 * The descriptors, in the order that the host takes them: each with its name in `@font-face`, its
 * initial value, and how the values start that are taken. Others are ignored, such as `font-weight: light`.
 * @type {Record<string, [string, string, RegExp]>}
 */
const DESCRIPTORS = {
  weight: ['font-weight', 'normal', /^(bold$|\d)/i],
  style: ['font-style', 'normal', /^(italic|oblique)/i],
  stretch: ['font-stretch', 'normal', /^\d|(condensed|expanded)$/i],
  unicodeRange: ['unicode-range', 'U+0-10FFFF', /^u\+/i],
  sizeAdjust: ['size-adjust', '100%', /^[\d.]+%$/],
  ascentOverride: ['ascent-override', 'normal', /^[\d.]+%$/],
  descentOverride: ['descent-override', 'normal', /^[\d.]+%$/],
  lineGapOverride: ['line-gap-override', 'normal', /^[\d.]+%$/],
  featureSettings: ['font-feature-settings', 'normal', /^["']/],
  variationSettings: ['font-variation-settings', 'normal', /^["']/],
};
const unquoted = (text) => text.trim().replace(/^(["'])(.*)\1$/s, '$2');

class FontFace {
  status = 'unloaded';
  #source;
  #base;
  #site;
  /** @type {Uint8Array | string | undefined} The font's file, or the built-in family that `local()` named. */
  #found;
  #loaded = Promise.withResolvers();

  constructor(family, source, descriptors = {}) {
    Object.assign(this, { family: unquoted(String(family)), display: descriptors.display ?? 'auto' });
    for (const [key, [, initial]] of Object.entries(DESCRIPTORS)) this[key] = String(descriptors[key] ?? initial);
    this.#source = source;
    this.#base = descriptors[BASE] ?? baseUrl();
    this.#site = descriptors[SITE] ?? host.site();
    this.#loaded.promise.catch(() => {});
    if (typeof source !== 'string') this.load();
  }

  get loaded() { return this.#loaded.promise; }

  load() {
    if (this.status === 'unloaded') {
      this.status = 'loading';
      this.#find();
      later(() => {
        this.status = this.#found ? 'loaded' : 'error';
        if (this.#found) this.#loaded.resolve(this);
        else this.#loaded.reject(new DOMException(`the font ${this.family} could not be loaded`, 'NetworkError'));
      });
    }
    return this.loaded;
  }

  /** Takes the first source that holds a font. */
  #find() {
    let failure = { message: `the font ${this.family} names no file` };
    for (const source of typeof this.#source === 'string' ? split(this.#source, ',') : [null]) {
      const [, kind, argument] = /^(url|local)\(((?:"[^"]*"|'[^']*'|[^)])*)\)/i.exec(source) ?? [];
      if (kind === 'local' && host.isBuiltInFont(unquoted(argument))) return void (this.#found = unquoted(argument));
      if (source !== null && kind?.toLowerCase() !== 'url') continue;
      const file = source === null ? { bytes: toBytes(this.#source).slice(), name: this.family } : load(unquoted(argument), this.#base);
      const fault = file.bytes && host.checkFont(file.bytes, this.family);
      if (file.bytes && !fault) return void (this.#found = file.bytes);
      failure = fault ? { message: `${file.name}: ${fault}` } : file;
    }
    fontFailed(failure, this.#site, this.family);
  }

  [REGISTER]() {
    this.load();
    if (this.#found && this.family) host.addFont(this.family, this.#found, ...Object.keys(DESCRIPTORS).map((key) => String(this[key])));
  }
}

class FontFaceSet extends EventTarget {
  #faces = new Set();

  get size() { return this.#faces.size; }
  get status() { return [...this].some((face) => face.status === 'loading') ? 'loading' : 'loaded'; }
  get ready() { return later(() => this); }
  has(face) { return this.#faces.has(face); }
  delete(face) { return this.#faces.delete(face); }
  forEach(callback) { this.#faces.forEach(callback); }
  values() { return this.#faces.values(); }
  [Symbol.iterator]() { return this.values(); }
  check() { return true; }
  load(font) { return Promise.all([...this].filter((face) => font.toLowerCase().includes(face.family.toLowerCase())).map((face) => face.loaded)); }

  add(face) {
    if (!this.has(face)) face[REGISTER]();
    this.#faces.add(face);
    return this;
  }
}

export const fonts = new FontFaceSet();

/**
 * Loads the font of an `@font-face` rule now, so that it is there for the first frame.
 * @param {Map<string, string>} declarations
 * @param {string} base
 * @param {string} site
 */
export function addDeclaredFont(declarations, base, site) {
  const family = declarations.get('font-family');
  const descriptors = { [BASE]: base, [SITE]: site };
  for (const [key, [name, , valid]] of Object.entries(DESCRIPTORS)) descriptors[key] = valid.exec(declarations.get(name))?.input;
  if (family) fonts.add(new FontFace(family, declarations.get('src') ?? '', descriptors));
}

exposeClasses({ FontFace, FontFaceSet });
