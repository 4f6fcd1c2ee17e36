// The value of a property for an element, with defaults and inheritance, and lengths in pixels.
import { settings } from '../core/host.js';
import { page } from '../dom/tree.js';
import { declaredStyle } from './sheets.js';

const BLOCKS = /^(html|body|div|p|h[1-6]|ul|ol|li|dl|dd|dt|form|main|section|article|aside|header|footer|nav|center|pre|figure|fieldset|blockquote|hr)$/;
const UNSEEN = /^(head|script|style|link|meta|title|template|noscript|audio|source|base)$/;
const INHERITED = /^(--|font|color$|visibility|pointer-events|text-align|direction|line-height|cursor)/;
/** The font size and the vertical margins, in ems. */
const TEXT_BLOCKS = { h1: [2, 0.67], h2: [1.5, 0.83], h3: [1.17, 1], h4: [1, 1.33], p: [1, 1], ul: [1, 1], ol: [1, 1] };
const INITIAL = {
  position: 'static', float: 'none', visibility: 'visible', opacity: '1', overflow: 'visible', transform: 'none', direction: 'ltr',
  color: 'rgb(0, 0, 0)', 'background-color': 'rgba(0, 0, 0, 0)', 'box-sizing': 'content-box', 'z-index': 'auto',
  'font-family': '"Times New Roman"', 'font-weight': '400', 'font-style': 'normal', 'line-height': 'normal', 'text-align': 'start',
  'pointer-events': 'auto', width: 'auto', height: 'auto', top: 'auto', right: 'auto', bottom: 'auto', left: 'auto',
  'max-width': 'none', 'max-height': 'none',
};
const { width, height } = settings;
const UNITS = {
  px: 1, pt: 4 / 3, pc: 16, in: 96, cm: 96 / 2.54, mm: 96 / 25.4,
  vw: width / 100, vh: height / 100, vmin: Math.min(width, height) / 100, vmax: Math.max(width, height) / 100,
};
const BORDER_WIDTHS = { thin: 1, medium: 3, thick: 5 };

/**
 * What the browser's own sheet gives an element.
 * @param {Element} element
 * @param {string} name
 */
function builtIn(element, name) {
  const tag = element.localName;
  if (name === 'display') return element.hidden || UNSEEN.test(tag) ? 'none' : BLOCKS.test(tag) ? 'block' : /^t(able|body|r|d|h)$/.test(tag) ? 'table' : 'inline';
  if (name === 'text-align') return tag === 'center' ? tag : element.align || undefined;
  if (name === 'direction') return element.dir || undefined;
  if (tag in TEXT_BLOCKS && (name === 'margin-top' || name === 'margin-bottom')) return `${TEXT_BLOCKS[tag][1]}em`;
  return tag === 'body' && name.startsWith('margin-') ? '8px' : undefined;
}

/**
 * @param {Element} element
 * @param {string} name A longhand.
 * @returns {string} Empty when it is not known.
 */
export function valueOf(element, name) {
  const value = declaredStyle(element).get(name) ?? builtIn(element, name);
  const inherits = value === 'inherit' || (value === undefined && INHERITED.test(name));
  if (inherits && element.parentElement) return valueOf(element.parentElement, name);
  if (inherits || value === undefined) return INITIAL[name] ?? '';
  return value.replace(/var\(\s*(--[\w-]+)\s*(?:,([^)]*))?\)/g, (all, variable, fallback = '') => (variable !== name && valueOf(element, variable)) || fallback);
}

/** @param {Element | null} element @returns {number} Its font size in pixels. */
export function fontSize(element) {
  if (!element) return 16;
  const inherited = fontSize(element.parentElement);
  const style = declaredStyle(element);
  const text = style.get('font-size') ?? /[\d.]+(px|pt|r?em|%)/.exec(style.get('font'))?.[0] ?? '';
  return pixels(text, element.parentElement, () => inherited) ?? inherited * (TEXT_BLOCKS[element.localName]?.[0] ?? 1);
}

/**
 * Works out `calc()`, `min()`, `max()` and `clamp()`.
 * @param {string[]} tokens Consumed from the front.
 * @param {(token: string) => number} amount
 * @returns {number}
 */
function evaluate(tokens, amount) {
  const operand = () => {
    const token = tokens.shift() ?? '';
    if (!token.endsWith('(')) return amount(token);
    const values = [evaluate(tokens, amount)];
    while (tokens.shift() === ',') values.push(evaluate(tokens, amount));
    if (token === 'clamp(') return Math.max(values[0], Math.min(values[1], values[2]));
    return token === 'max(' ? Math.max(...values) : Math.min(...values);
  };
  const product = () => {
    let value = operand();
    while (tokens[0] === '*' || tokens[0] === '/') value = tokens.shift() === '*' ? value * operand() : value / operand();
    return value;
  };
  let sum = product();
  while (tokens[0] === '+' || tokens[0] === '-') sum += tokens.shift() === '+' ? product() : -product();
  return sum;
}

/**
 * @param {string} text A CSS length.
 * @param {Element | null} element What `em` refers to.
 * @param {() => number | undefined} whole What a percentage refers to.
 * @returns {number | undefined} Undefined for `auto` and for what a browser would ignore.
 */
export function pixels(text, element, whole) {
  if (text in BORDER_WIDTHS) return BORDER_WIDTHS[text];
  if (Number(text) && !page.quirks) return undefined;
  const scale = (unit) => {
    if (unit === '%') return whole() / 100;
    if (unit === 'em' || unit === 'rem') return fontSize(unit === 'em' || !element ? element : page.document.documentElement);
    return unit ? UNITS[unit.replace(/^[dsl]v/, 'v')] : 1;
  };
  const tokens = text.toLowerCase().match(/[a-z]*\(|[+-]?[\d.]+[a-z%]*|\S/g) ?? [];
  const value = evaluate(tokens, (token) => parseFloat(token) * scale(/[a-z%]*$/.exec(token)[0]));
  return Number.isFinite(value) ? value : undefined;
}
