// `Element`: attributes, markup and selectors.
import { exposeClasses, host, ignoreCalls, mixin } from '../core/host.js';
import { resolveUrl } from '../web/resources.js';
import { classListOf } from './lists.js';
import { recordMutation } from './mutations.js';
import { Node, childMembers, parentMembers } from './node.js';
import { ATTRIBUTE_CHANGED, CONNECTED, ID, insert, link, remove, setText, touch, wrap } from './tree.js';
import { nameOnWindow } from './window.js';

const ADJACENT = {
  beforebegin: (element) => [element.parentNode, element],
  afterbegin: (element) => [element, element.firstChild],
  beforeend: (element) => [element, null],
  afterend: (element) => [element.parentNode, element.nextSibling],
};

/**
 * @param {Element} element
 * @param {string} where
 * @param {Node} node
 * @param {boolean} [runScripts]
 */
function insertAdjacent(element, where, node, runScripts) {
  const [parent, before] = ADJACENT[where.toLowerCase()](element);
  return parent && insert(parent, node, before, runScripts);
}

/**
 * Sets an attribute, or removes it when `value` is null. The page may replace `setAttribute`; not this.
 * @param {Element} element
 * @param {string} name
 * @param {string | null} value
 */
export function writeAttribute(element, name, value) {
  const stored = host.setAttribute(element[ID], name, value);
  touch();
  recordMutation('attributes', element, { attributeName: stored });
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

export class Element extends Node {
  [ATTRIBUTE_CHANGED](name, value) {
    if (name === 'id' && value) nameOnWindow(value);
  }

  [CONNECTED]() {}

  get localName() { return host.nodeName(this[ID]); }
  get tagName() { return host.isHtml(this[ID]) ? this.localName.toUpperCase() : this.localName; }
  get classList() { return classListOf(this); }
  set classList(names) { this.className = names; }
  get outerHTML() { return host.markup(this[ID], true); }
  get innerHTML() { return host.markup(this[ID], false); }

  set outerHTML(html) {
    this.insertAdjacentHTML('beforebegin', html);
    remove(this);
  }

  set innerHTML(value) {
    const html = value === null ? '' : String(value);
    const isText = !/[<&]/.test(html) || ['script', 'style'].includes(this.localName);
    setText(this, isText ? html : '');
    if (!isText) insertAdjacent(this, 'beforeend', wrap(host.parseFragment(html)), false);
  }

  get attributes() {
    const list = host.attributes(this[ID]).map(([name]) => this.getAttributeNode(name));
    for (const attribute of list) if (!(attribute.name in list)) list[attribute.name] = attribute;
    return Object.assign(list, { item: (index) => list[index] ?? null, getNamedItem: (name) => this.getAttributeNode(name) });
  }

  getAttributeNode(name) {
    const value = readAttribute(this, name);
    return value === null ? null : { name, nodeName: name, localName: name, value, nodeValue: value, textContent: value, specified: true };
  }

  getAttribute(name) { return readAttribute(this, name); }
  getAttributeNS(namespace, name) { return readAttribute(this, name); }
  getAttributeNames() { return host.attributes(this[ID]).map(([name]) => name); }
  hasAttribute(name) { return readAttribute(this, name) !== null; }
  hasAttributes() { return host.attributes(this[ID]).length > 0; }
  setAttribute(name, value) { writeAttribute(this, name, String(value)); }
  setAttributeNS(namespace, name, value) { writeAttribute(this, name, String(value)); }
  removeAttribute(name) { writeAttribute(this, name, null); }
  matches(selector) { return host.matches(this[ID], selector); }
  webkitMatchesSelector(selector) { return this.matches(selector); }
  closest(selector) { return this.matches(selector) ? this : this.parentElement?.closest(selector) ?? null; }
  insertAdjacentElement(where, element) { return insertAdjacent(this, where, element); }
  insertAdjacentText(where, text) { insertAdjacent(this, where, this.ownerDocument.createTextNode(text)); }
  insertAdjacentHTML(where, html) { insertAdjacent(link(this), where, wrap(host.parseFragment(html)), false); }

  toggleAttribute(name, force = !this.hasAttribute(name)) {
    writeAttribute(this, name, force ? '' : null);
    return Boolean(force);
  }
}

/** How each kind of property reads and writes its attribute. */
const REFLECTIONS = {
  text: [(value) => value ?? '', String],
  flag: [(value) => value !== null, (value) => (value ? '' : null)],
  url: [(value) => (value ? resolveUrl(value) ?? value : ''), String],
};

/**
 * Defines properties that mirror the attributes of the same names.
 * @param {Function} Class
 * @param {{text?: string, flag?: string, url?: string}} kinds Names, separated by spaces.
 */
export function reflect(Class, kinds) {
  for (const [kind, names] of Object.entries(kinds)) {
    const [read, write] = REFLECTIONS[kind];
    for (const name of names.split(' ')) {
      const attribute = { className: 'class', htmlFor: 'for' }[name] ?? name.toLowerCase();
      Object.defineProperty(Class.prototype, name, {
        configurable: true,
        get() { return read(readAttribute(this, attribute)); },
        set(value) { writeAttribute(this, attribute, write(value)); },
      });
    }
  }
}

reflect(Element, { text: 'id className' });
mixin(parentMembers, Element.prototype);
mixin(childMembers, Element.prototype);
mixin({ scrollLeft: 0, scrollTop: 0, namespaceURI: 'http://www.w3.org/1999/xhtml' }, Element.prototype);
ignoreCalls(Element.prototype, 'scroll scrollTo scrollBy scrollIntoView setPointerCapture releasePointerCapture hasPointerCapture');
exposeClasses({ Element });
