// Style sheets: their rules as objects, the files that they load, and the list that the native side is given.
import { addDeclaredFont, fonts } from '../canvas/fonts.js';
import { exposeClasses, host, settings } from '../core/host.js';
import { sheetFailed } from '../core/notices.js';
import { view } from '../dom/window.js';
import { DOCUMENT_ID, touch, wrap } from '../dom/tree.js';
import { baseUrl, load } from '../web/resources.js';
import { blockObject } from './declarations.js';

/** Called on a sheet for its text in pieces, each import before what imports it. It loads their fonts. */
export const TEXTS = Symbol('texts');
const DEEPEST_IMPORT = 8;
const RULE_TYPES = { '': 1, import: 3, media: 4, 'font-face': 5, page: 6, keyframes: 7, '-webkit-keyframes': 7, supports: 12 };

/** @type {CSSStyleSheet[]} */
export const adopted = [];
let adoptedSeen = [];
let isStale = true;
let fontCount = 0;

export function sheetsChanged() {
  isStale = true;
  touch();
}

/** @param {string} css @param {string} url @param {string} site */
function loadFonts(css, url, site) {
  for (const [keyword, prelude, body = ''] of css.includes('@font-face') ? host.parseRules(css) : []) {
    if (keyword === 'font-face') addDeclaredFont(new Map(host.parseDeclarations(body)), url, site);
    else if (keyword === 'layer' || keyword === 'supports' || (keyword === 'media' && host.matchesMedia(prelude))) loadFonts(body, url, site);
  }
}

/** @param {string[]} wrappers At-rules, outermost first. @returns {(css: string) => string} */
const inside = (wrappers) => (css) => wrappers.reduceRight((body, wrapper) => `${wrapper} {${body}\n}`, css);

/**
 * @param {string} href
 * @param {string} base
 * @param {string} site
 * @returns {{css: string, url: string, site: string} | undefined}
 */
export function fetchSheet(href, base, site) {
  const file = load(href, base);
  return file.bytes ? { css: host.decodeText(file.bytes, settings.encoding), url: file.url, site: file.name } : void sheetFailed(file, site);
}

/** @param {{css: string, url: string, site: string}} source @param {string[]} [importers] @returns {string[]} */
function follow({ css, url, site }, importers = []) {
  const imported = (css.includes('@import') && importers.length < DEEPEST_IMPORT ? host.importsOf(css) : []).flatMap(([href, wrappers]) => {
    const source = fetchSheet(href, url, site);
    return source && !importers.includes(source.url) ? follow(source, [...importers, url]).map(inside(wrappers)) : [];
  });
  loadFonts(css, url, site);
  // The order of layers may be declared ahead of the imports.
  const order = imported.length > 0 ? host.parseRules(css).filter(([keyword, , body]) => keyword === 'layer' && body === undefined) : [];
  return [...order.map(([, names]) => `@layer ${names};`), ...imported, css];
}

const CHANGED = Symbol('changed');

/** What sheets and grouping rules share: a list of rules, cut from the text when it is first read. */
class RuleHolder {
  #text;
  #rules;

  /** @param {string} text */
  constructor(text) { this.#text = text; }

  /** @returns {string[]} */
  get texts() { return this.#rules?.map((rule) => rule.cssText) ?? [this.#text]; }
  set texts([text]) { [this.#text, this.#rules] = [text, undefined]; }

  get cssRules() {
    return (this.#rules ??= Object.assign(host.parseRules(this.#text).map((parts) => createRule(parts, this)), { item(index) { return this[index] ?? null; } }));
  }

  insertRule(text, index = 0) {
    const [parts, ...others] = host.parseRules(text);
    if (!parts || others.length > 0) throw new DOMException(`${text} is not one rule`, 'SyntaxError');
    if (index > this.cssRules.length) throw new DOMException(`there is no rule ${index}`, 'IndexSizeError');
    this.cssRules.splice(index, 0, createRule(parts, this));
    this[CHANGED]();
    return index;
  }

  deleteRule(index) {
    this.cssRules.splice(index, 1);
    this[CHANGED]();
  }
}

class CSSRule extends RuleHolder {
  #keyword;
  #prelude;
  #holder;
  #hasBody;

  constructor([keyword, prelude, body], holder) {
    super(body?.trim() ?? '');
    [this.#keyword, this.#prelude, this.#holder, this.#hasBody] = [keyword, prelude, holder, body !== undefined];
  }

  [CHANGED]() { this.#holder[CHANGED](); }
  get type() { return RULE_TYPES[this.#keyword] ?? 0; }
  get parentRule() { return this.#holder instanceof CSSRule ? this.#holder : null; }
  get parentStyleSheet() { return this.parentRule?.parentStyleSheet ?? this.#holder; }
  get selectorText() { return this.#keyword ? undefined : this.#prelude; }
  get conditionText() { return this.#keyword ? this.#prelude : undefined; }
  get name() { return this.conditionText; }
  get cssText() { return `${this.#keyword && `@${this.#keyword} `}${this.#prelude}${this.#hasBody ? ` { ${this.texts.join(' ')} }` : ';'}`; }
  appendRule(text) { this.insertRule(text, this.cssRules.length); }

  set selectorText(text) {
    this.#prelude = String(text);
    this[CHANGED]();
  }

  get style() {
    return blockObject(() => this.texts.join(' '), (text) => {
      this.texts = [text];
      this[CHANGED]();
    });
  }
}
Object.assign(CSSRule, { STYLE_RULE: 1, IMPORT_RULE: 3, MEDIA_RULE: 4, FONT_FACE_RULE: 5, PAGE_RULE: 6, KEYFRAMES_RULE: 7, SUPPORTS_RULE: 12 });

const RULE_CLASSES = Object.fromEntries(Object.entries({ '': 'Style', import: 'Import', media: 'Media', 'font-face': 'FontFace', keyframes: 'Keyframes', supports: 'Supports' })
  .map(([keyword, name]) => [keyword, Object.defineProperty(class extends CSSRule {}, 'name', { value: `CSS${name}Rule` })]));
const createRule = (parts, holder) => new (RULE_CLASSES[parts[0]] ?? CSSRule)(parts, holder);

export class CSSStyleSheet extends RuleHolder {
  #source;
  #disabled = false;
  /** @type {Map<string, string[]>} What each piece of its text came to. */
  #followed = new Map();

  /**
   * @param {object} [options]
   * @param {{css: string, url: string, site: string}} [source]
   * @param {Element | null} [ownerNode]
   */
  constructor(options, source = { css: '', url: baseUrl(), site: host.site() }, ownerNode = null) {
    super(source.css);
    this.#source = source;
    Object.assign(this, { ownerNode, type: 'text/css', href: ownerNode?.localName === 'link' ? source.url : null, parentStyleSheet: null });
  }

  [CHANGED]() { sheetsChanged(); }

  [TEXTS]() {
    // Rules that were cut from a text whose files are loaded must not load them again.
    const isKnown = (css) => this.#followed.has(this.#source.css) && css.startsWith('@font-face') && this.#source.css.includes(css.slice(13, -2));
    for (const css of this.texts) if (!this.#followed.has(css)) this.#followed.set(css, isKnown(css) ? [] : follow({ ...this.#source, css }));
    const media = this.ownerNode?.media;
    return this.#disabled ? [] : this.texts.flatMap((css) => this.#followed.get(css)).map(inside(media ? [`@media ${media}`] : []));
  }

  get rules() { return this.cssRules; }
  get disabled() { return this.#disabled; }
  removeRule(index = 0) { this.deleteRule(index); }

  set disabled(disabled) {
    this.#disabled = Boolean(disabled);
    sheetsChanged();
  }

  addRule(selector, body, index = this.cssRules.length) {
    this.insertRule(`${selector} { ${body} }`, index);
    return -1;
  }

  replaceSync(text) {
    this.texts = [String(text)];
    sheetsChanged();
  }

  async replace(text) {
    this.replaceSync(text);
    return this;
  }
}

/** @returns {CSSStyleSheet[]} Those of the page's elements, in order. */
export const documentSheets = () => host.select(DOCUMENT_ID, 'style, link', Infinity).map((id) => wrap(id).sheet).filter(Boolean);

/** @returns {string[]} The sheet that `--canvas-size` stands for. Among important rules, the first layer's win. */
function forcedSize() {
  if (!settings.canvasSize) return [];
  const [width, height] = settings.canvasSize;
  const block = [`width: ${width}px`, `height: ${height}px`, 'min-width: 0', 'min-height: 0', 'max-width: none', 'max-height: none', 'flex: none', 'box-sizing: content-box'];
  return [`@layer { canvas:is(${settings.selector ?? 'canvas'}) { ${block.join(' !important; ')} !important } }`];
}

/** Gives the native side the page's sheets and fonts as they now are. Call it before asking about a style or a box. */
export function syncStyles() {
  if (adopted.length !== adoptedSeen.length || adopted.some((sheet, index) => sheet !== adoptedSeen[index])) isStale = true;
  if (isStale) {
    [isStale, adoptedSeen] = [false, [...adopted]];
    host.setSheets([...forcedSize(), ...[...documentSheets(), ...adopted].flatMap((sheet) => sheet[TEXTS]())]);
  }
  if (fontCount === fonts.size) return;
  fontCount = fonts.size;
  host.setWindowSize(view.width, view.height);
}

exposeClasses({ CSSStyleSheet, CSSRule, ...Object.fromEntries(Object.values(RULE_CLASSES).map((Class) => [Class.name, Class])) });
