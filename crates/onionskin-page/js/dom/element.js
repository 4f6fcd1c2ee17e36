// `Element`: attributes, markup and selectors.
import { exposeClasses, host, mixin } from '../core/host.js';
import { resolveUrl } from '../web/resources.js';
import { DOMTokenList } from './lists.js';
import { isObserved, recordMutation } from './mutations.js';
import { Node, attributeVersions, childMembers, parentMembers } from './node.js';
import { ATTRIBUTE_CHANGED, CONNECTED, ELEMENT, HTML, ID, NAME, arrive, classes, insert, page, remove, setText, touch, wrap } from './tree.js';

const ADJACENT = {
  beforebegin: (element) => [element.parentNode, element],
  afterbegin: (element) => [element, element.firstChild],
  beforeend: (element) => [element, null],
  afterend: (element) => [element.parentNode, element.nextSibling],
};

/**
 * @param {Element} element
 * @param {string} where
 * @param {(parent: Node) => Node} make
 */
function insertAdjacent(element, where, make) {
  const place = ADJACENT[String(where).toLowerCase()];
  if (!place) throw new DOMException(`${where} is not a place beside an element`, 'SyntaxError');
  const [parent, before] = place(element);
  return parent && insert(parent, make(parent), before);
}

/** @param {string} html @param {Node} context @returns {DocumentFragment} */
export const parseFragment = (html, context) => arrive(host.parseFragment(html, context[ID]));

/**
 * Sets an attribute, or removes it when `value` is null. The page may replace `setAttribute`; not this.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
export function writeAttribute(element, name, value) {
  const oldValue = value === null || isObserved() ? readAttribute(element, name) : undefined;
  if (value === null && oldValue === null) return;
  const stored = host.setAttribute(element[ID], name, value);
  touch();
  if (stored === 'class' || stored === 'name') attributeVersions[stored] += 1;
  if (isObserved()) recordMutation('attributes', element, { attributeName: stored, oldValue });
  element[ATTRIBUTE_CHANGED](stored, value);
}

/**
 * @param {Element} element
 * @param {string} name
 * @returns {string | null}
 */
export function readAttribute(element, name) {
  return host.attribute(element[ID], name) ?? null;
}

/** @param {Element} element @param {string} name @returns {DOMTokenList} */
export const tokensOf = (element, name) => new DOMTokenList(() => readAttribute(element, name), (value) => writeAttribute(element, name, value));

export class Attr {
  #value = '';
  nodeType = 2;
  namespaceURI = null;
  specified = true;

  /** @param {string} name @param {Element | null} ownerElement */
  constructor(name, ownerElement) { Object.assign(this, { name, nodeName: name, localName: name, ownerElement }); }

  get value() { return (this.ownerElement && readAttribute(this.ownerElement, this.name)) ?? this.#value; }
  get nodeValue() { return this.value; }
  get textContent() { return this.value; }

  set value(value) {
    this.#value = String(value);
    if (this.ownerElement) writeAttribute(this.ownerElement, this.name, this.#value);
  }
}

class NamedNodeMap {
  #element;

  /** @param {Element} element */
  constructor(element) {
    const all = element.getAttributeNames().map((name) => new Attr(name, element));
    this.#element = element;
    Object.defineProperty(Object.assign(this, all), 'length', { value: all.length });
    for (const value of all) if (!(value.name in this)) Object.defineProperty(this, value.name, { value });
  }

  item(index) { return this[index] ?? null; }
  getNamedItem(name) { return this.#element.getAttributeNode(name); }
  setNamedItem(attribute) { return this.#element.setAttributeNode(attribute); }
  removeNamedItem(name) { this.#element.removeAttribute(name); }
  [Symbol.iterator]() { return Array.prototype.values.call(this); }
}

/** @param {string | null} namespace @param {string} name @returns {string} It as it is stored. */
const prefixed = (namespace, name) => (namespace === 'http://www.w3.org/1999/xlink' ? `xlink:${name}` : name);

export class Element extends Node {
  #classList;

  [ATTRIBUTE_CHANGED](name, value) {
    if (name === 'id' && value && this.isConnected) page.name(value);
  }

  [CONNECTED]() {}

  get nodeType() { return ELEMENT; }
  get localName() { return this[NAME][0]; }
  get namespaceURI() { return this[NAME][1] || null; }
  get tagName() { return this[NAME][1] === HTML ? this[NAME][0].toUpperCase() : this[NAME][0]; }
  get classList() { return (this.#classList ??= tokensOf(this, 'class')); }
  set classList(names) { this.className = names; }
  get attributes() { return new NamedNodeMap(this); }
  get outerHTML() { return host.markup(this[ID], true); }
  get innerHTML() { return host.markup(this[ID], false); }

  set outerHTML(html) {
    this.insertAdjacentHTML('beforebegin', html);
    remove(this);
  }

  set innerHTML(value) {
    const html = value === null ? '' : String(value);
    const isText = !/[<&\r\0]/.test(html) && this.localName !== 'html';
    setText(this, isText ? html : '');
    if (!isText) insert(this, parseFragment(html, this));
  }

  getHTML() { return this.innerHTML; }
  setHTMLUnsafe(html) { this.innerHTML = html; }
  getAttribute(name) { return readAttribute(this, name); }
  getAttributeNS(namespace, name) { return readAttribute(this, prefixed(namespace, name)); }
  getAttributeNames() { return host.attributes(this[ID]).filter((_, index) => index % 2 === 0); }
  getAttributeNode(name) { return readAttribute(this, name) === null ? null : new Attr(name, this); }
  hasAttribute(name) { return readAttribute(this, name) !== null; }
  hasAttributeNS(namespace, name) { return this.getAttributeNS(namespace, name) !== null; }
  hasAttributes() { return host.attributes(this[ID]).length > 0; }
  setAttribute(name, value) { writeAttribute(this, name, String(value)); }
  setAttributeNS(namespace, name, value) { writeAttribute(this, name, String(value)); }
  removeAttribute(name) { writeAttribute(this, name, null); }
  removeAttributeNS(namespace, name) { writeAttribute(this, prefixed(namespace, name), null); }
  removeAttributeNode(attribute) { writeAttribute(this, attribute.name, null); }
  matches(selector) { return host.closest(this[ID], selector, 0) !== undefined; }
  webkitMatchesSelector(selector) { return host.closest(this[ID], selector, 0) !== undefined; }
  closest(selector) { return wrap(host.closest(this[ID], selector, Infinity)); }
  insertAdjacentElement(where, element) { return insertAdjacent(this, where, () => element); }
  insertAdjacentText(where, text) { insertAdjacent(this, where, () => this.ownerDocument.createTextNode(text)); }
  insertAdjacentHTML(where, html) { insertAdjacent(this, where, (parent) => parseFragment(html, parent.localName === 'html' ? parent.parentNode : parent)); }

  setAttributeNode(attribute) {
    writeAttribute(this, attribute.name, attribute.value);
    attribute.ownerElement = this;
    return null;
  }

  toggleAttribute(name, force = !this.hasAttribute(name)) {
    if (Boolean(force) !== this.hasAttribute(name)) writeAttribute(this, name, force ? '' : null);
    return Boolean(force);
  }
}

/** How each kind of property reads and writes its attribute. */
const REFLECTIONS = {
  text: [(value) => value ?? '', String],
  optional: [(value) => value, (value) => (value === null || value === undefined ? null : String(value))],
  flag: [(value) => value !== null, (value) => (value ? '' : null)],
  url: [(value) => (value ? resolveUrl(value) ?? value : ''), String],
};

/**
 * Defines properties that mirror the attributes of the same names.
 * @param {Function} Class
 * @param {{text?: string, optional?: string, flag?: string, url?: string, numbers?: Record<string, number>}} kinds Names, separated by spaces; or with their defaults.
 */
export function reflect(Class, { numbers = {}, ...kinds }) {
  const define = (name, read, write) => {
    const attribute = { className: 'class', htmlFor: 'for', httpEquiv: 'http-equiv' }[name] ?? name.replace(/^default/, '').replace(/^aria/, 'aria-').toLowerCase();
    Object.defineProperty(Class.prototype, name, {
      configurable: true,
      get() { return read(readAttribute(this, attribute)); },
      set(value) { writeAttribute(this, attribute, write(value)); },
    });
  };
  for (const [kind, names] of Object.entries(kinds)) for (const name of names.split(' ')) define(name, ...REFLECTIONS[kind]);
  for (const [name, otherwise] of Object.entries(numbers)) define(name, (value) => (Number.isNaN(parseFloat(value)) ? otherwise : parseFloat(value)), String);
}

const ARIA = `Atomic AutoComplete Busy Checked ColCount ColIndex ColSpan Current Description Disabled Expanded HasPopup Hidden Invalid KeyShortcuts
  Label Level Live Modal MultiLine MultiSelectable Orientation Placeholder PosInSet Pressed ReadOnly Relevant Required RoleDescription
  RowCount RowIndex RowSpan Selected SetSize Sort ValueMax ValueMin ValueNow ValueText`;
reflect(Element, { text: 'id className slot', optional: `role ${ARIA.replace(/\s*(\w+)/g, ' aria$1').trim()}` });
mixin(parentMembers, Element.prototype);
mixin(childMembers, Element.prototype);
mixin({ prefix: null, shadowRoot: null }, Element.prototype);
classes.set(ELEMENT, Element);
exposeClasses({ Element, Attr, NamedNodeMap });
