// CSS declarations: reading them from text, and `element.style`.
import { exposeClasses, host } from '../core/host.js';
import { ID, touch } from '../dom/tree.js';

const SIDES = ['top', 'right', 'bottom', 'left'];
const BORDER_STYLE = /^(none|hidden|solid|dashed|dotted|double|groove|ridge|inset|outset)$/;
const BORDER_WIDTH = /^([\d.]|thin|medium|thick|calc)/;

/** @param {string} name As in `backgroundColor`. */
export const toDashed = (name) => name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);

/**
 * Splits at each `separator` that is outside brackets and quotes.
 * @param {string} text
 * @param {string} separator One character; a space stands for any white space.
 * @returns {string[]} The parts that are not blank, trimmed.
 */
export function split(text, separator) {
  const parts = [''];
  let depth = 0;
  for (const token of text.match(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[^"'()[\];,\s]+|[^]/g) ?? []) {
    if (token === '(' || token === '[') depth += 1;
    if (token === ')' || token === ']') depth -= 1;
    if (depth === 0 && (token.trim() || ' ') === separator) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

/**
 * @param {string} text
 * @returns {Map<string, string>} Values by property, in order, `!important` left on.
 */
export function parseDeclarations(text) {
  const declarations = new Map();
  for (const declaration of split(text, ';')) {
    const [, name, value] = /^([\w-]+)\s*:\s*([^]+)$/.exec(declaration) ?? [];
    if (name) declarations.set(name.startsWith('--') ? name : name.toLowerCase(), value);
  }
  return declarations;
}

/**
 * Expands the shorthands that bear on a box's size.
 * @param {string} name
 * @param {string} value
 * @returns {Array<[string, string]>}
 */
export function longhands(name, value) {
  const [, box, part] = /^(margin|padding|inset|border(?=-))(-width|-style)?$/.exec(name) ?? [];
  if (box) {
    const [top, right = top, bottom = top, left = right] = split(value, ' ');
    return [top, right, bottom, left].map((one, i) => [box === 'inset' ? SIDES[i] : `${box}-${SIDES[i]}${part ?? ''}`, one]);
  }
  const border = /^border(?:-(top|right|bottom|left))?$/.exec(name);
  if (!border) return [[name, value]];
  const words = split(value, ' ');
  return (border[1] ? [border[1]] : SIDES).flatMap((side) => [
    [`border-${side}-width`, words.find((word) => BORDER_WIDTH.test(word)) ?? 'medium'],
    [`border-${side}-style`, words.find((word) => BORDER_STYLE.test(word)) ?? 'none'],
  ]);
}

class CSSStyleDeclaration {}

/**
 * @param {(name: string) => string} read
 * @param {(name: string, value: string) => void} write
 * @param {object} [members]
 * @returns {CSSStyleDeclaration} An object with a property for every CSS name.
 */
export function styleObject(read, write, members = {}) {
  const style = Object.defineProperties(new CSSStyleDeclaration(), Object.getOwnPropertyDescriptors(members));
  style.getPropertyValue = read;
  style.setProperty = (name, value) => write(name, String(value ?? ''));
  style.removeProperty = (name) => write(name, '');
  const isProperty = (key) => typeof key === 'string' && !(key in style) && !/^-?(moz|ms|o|khtml)[A-Z-]|^(Moz|O|Khtml|Ms)|^\d|^(then|toJSON|nodeType)$/.test(key);
  const nameOf = (key) => (key === 'cssFloat' ? 'float' : toDashed(key).replace(/^-?webkit-/, ''));
  return new Proxy(style, {
    has: (base, key) => key in base || isProperty(key),
    get: (base, key) => (isProperty(key) ? read(nameOf(key)) : base[key]),
    set(base, key, value) {
      if (isProperty(key)) base.setProperty(nameOf(key), value);
      else base[key] = value;
      return true;
    },
  });
}

/** @param {Element} element @returns {CSSStyleDeclaration} A view of its `style` attribute. */
export function inlineStyleOf(element) {
  let text = '';
  let declarations = new Map();
  const current = () => {
    const latest = host.attribute(element[ID], 'style') ?? '';
    if (latest !== text) [text, declarations] = [latest, parseDeclarations(latest)];
    return declarations;
  };
  const store = (latest) => {
    host.setAttribute(element[ID], 'style', latest);
    touch();
  };
  const write = (name, value) => {
    if ((current().get(name) ?? '') === value) return;
    if (value === '') declarations.delete(name);
    else declarations.set(name, value);
    store((text = [...declarations].map((pair) => `${pair.join(': ')};`).join(' ')));
  };
  return styleObject((name) => current().get(name) ?? '', write, {
    get cssText() { return host.attribute(element[ID], 'style') ?? ''; },
    set cssText(latest) { store(String(latest)); },
    get length() { return current().size; },
  });
}

exposeClasses({ CSSStyleDeclaration });
