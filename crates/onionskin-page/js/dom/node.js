// `Node`, text, comments and fragments, and the members that parents and children share.
import { exposeClasses, host, mixin } from '../core/host.js';
import { EVENT_PARENT, EventTarget } from './events.js';
import { childNodesOf, liveList, staticList } from './lists.js';
import { recordMutation } from './mutations.js';
import {
  COMMENT, DOCUMENT, DOCUMENT_ID, ELEMENT, FRAGMENT, ID, TEXT, classes, insert, instantiate, link, page, remove, setText, wrap,
} from './tree.js';

const NAMES = { [TEXT]: '#text', [COMMENT]: '#comment', [DOCUMENT]: '#document', [FRAGMENT]: '#document-fragment' };
const POSITION = { DISCONNECTED: 1, PRECEDING: 2, FOLLOWING: 4, CONTAINS: 8, CONTAINED_BY: 16 };

/** @param {number} id @returns {number[]} The ids from the root down to this one. */
function lineage(id) {
  const ids = [];
  for (let next = id; next !== undefined; next = host.parent(next)) ids.unshift(next);
  return ids;
}

export class Node extends EventTarget {
  /** @param {number} id */
  constructor(id) {
    super();
    if (typeof id !== 'number') throw new TypeError('Illegal constructor');
    Object.defineProperty(this, ID, { value: id });
  }

  [EVENT_PARENT]() { return this.parentNode; }
  get nodeType() { return host.nodeType(this[ID]); }
  get nodeName() { return NAMES[this.nodeType] ?? this.tagName; }
  get nodeValue() { return this.data ?? null; }
  set nodeValue(text) { if (this instanceof CharacterData) this.data = text; }
  get ownerDocument() { return this.nodeType === DOCUMENT ? null : page.document; }
  get isConnected() { return host.contains(DOCUMENT_ID, this[ID]); }
  get parentNode() { return wrap(host.parent(this[ID])); }
  get parentElement() { return this.parentNode?.nodeType === ELEMENT ? this.parentNode : null; }
  get childNodes() { return childNodesOf(this); }
  get firstChild() { return wrap(host.firstChild(this[ID])); }
  get lastChild() { return wrap(host.lastChild(this[ID])); }
  get nextSibling() { return wrap(host.nextSibling(this[ID])); }
  get previousSibling() { return wrap(host.previousSibling(this[ID])); }
  get textContent() { return host.text(this[ID]); }
  set textContent(text) { setText(this, String(text ?? '')); }
  hasChildNodes() { return host.firstChild(this[ID]) !== undefined; }
  getRootNode() { return this.parentNode ? wrap(lineage(this[ID])[0]) : this; }
  contains(node) { return Boolean(node) && host.contains(this[ID], node[ID]); }
  isSameNode(node) { return this === node; }
  appendChild(node) { return insert(this, node); }
  insertBefore(node, before) { return insert(this, node, before); }
  normalize() {}

  cloneNode(deep = false) {
    const copy = instantiate(host.cloneNode(this[ID], Boolean(deep)));
    return copy.hasChildNodes() ? link(copy) : copy;
  }

  removeChild(node) {
    if (node?.[ID] === undefined) throw new TypeError('the node to remove is not a Node');
    if (host.parent(node[ID]) !== this[ID]) throw new DOMException('the node to remove is not a child', 'NotFoundError');
    remove(node);
    return node;
  }

  replaceChild(node, old) {
    insert(this, node, old);
    if (node !== old) remove(old);
    return old;
  }

  compareDocumentPosition(other) {
    if (other === this) return 0;
    if (this.contains(other)) return POSITION.CONTAINED_BY | POSITION.FOLLOWING;
    if (other.contains(this)) return POSITION.CONTAINS | POSITION.PRECEDING;
    const [mine, theirs] = [lineage(this[ID]), lineage(other[ID])];
    const fork = mine.findIndex((id, depth) => id !== theirs[depth]);
    if (fork === 0) return POSITION.DISCONNECTED;
    const siblings = host.children(mine[fork - 1]);
    return siblings.indexOf(mine[fork]) < siblings.indexOf(theirs[fork]) ? POSITION.FOLLOWING : POSITION.PRECEDING;
  }
}
mixin({
  ELEMENT_NODE: ELEMENT, TEXT_NODE: TEXT, COMMENT_NODE: COMMENT, DOCUMENT_NODE: DOCUMENT, DOCUMENT_FRAGMENT_NODE: FRAGMENT,
}, Node, Node.prototype);

class CharacterData extends Node {
  get data() { return host.text(this[ID]); }
  get textContent() { return this.data; }
  set textContent(text) { this.data = text; }
  get length() { return this.data.length; }

  set data(text) {
    host.setData(this[ID], String(text));
    recordMutation('characterData', this);
  }
}

class Text extends CharacterData {
  constructor(source = '') { super(typeof source === 'number' ? source : host.createNode(TEXT, source)); }
}
class Comment extends CharacterData {}
class DocumentFragment extends Node {
  constructor(id = host.createNode(FRAGMENT, '')) { super(id); }
}

/** @param {Array<Node | string>} items */
function fragmentOf(items) {
  const fragment = new DocumentFragment();
  for (const item of items) insert(fragment, item instanceof Node ? item : new Text(String(item)));
  return fragment;
}

/** @param {Array<Node | string>} items */
const nodeOf = (items) => (items.length === 1 && items[0] instanceof Node ? items[0] : fragmentOf(items));
/** @param {Node} node */
const childElements = (node) => host.children(node[ID]).filter((id) => host.nodeType(id) === ELEMENT);
/** @param {string} text @returns {string} It as a string in a selector. */
export const quoted = (text) => `"${String(text).replace(/["\\\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;

/** The members of a node that can have children. */
export const parentMembers = {
  get children() { return liveList(() => childElements(this)); },
  get childElementCount() { return childElements(this).length; },
  get firstElementChild() { return wrap(childElements(this)[0]); },
  get lastElementChild() { return wrap(childElements(this).at(-1)); },
  append(...items) { insert(this, nodeOf(items)); },
  prepend(...items) { insert(this, nodeOf(items), this.firstChild); },
  querySelector(selector) { return wrap(host.select(this[ID], selector, 1)[0]); },
  querySelectorAll(selector) { return staticList(host.select(this[ID], selector, Infinity)); },
  getElementsByTagName(name) { return liveList(() => host.elementsNamed(this[ID], name)); },

  getElementsByClassName(names) {
    const selector = String(names).trim().split(/\s+/).map((name) => `[class~=${quoted(name)}]`).join('');
    return liveList(() => host.select(this[ID], selector, Infinity));
  },

  replaceChildren(...items) {
    const node = nodeOf(items);
    setText(this, '');
    insert(this, node);
  },
};

/** @param {Node} node @param {'nextSibling' | 'previousSibling'} step */
function elementSibling(node, step) {
  let sibling = node[step];
  while (sibling && sibling.nodeType !== ELEMENT) sibling = sibling[step];
  return sibling;
}

/** The members of a node that can have a parent. */
export const childMembers = {
  get nextElementSibling() { return elementSibling(this, 'nextSibling'); },
  get previousElementSibling() { return elementSibling(this, 'previousSibling'); },
  remove() { remove(this); },
  before(...items) { this.parentNode?.insertBefore(nodeOf(items), this); },
  after(...items) { this.parentNode?.insertBefore(nodeOf(items), this.nextSibling); },
  replaceWith(...items) { this.parentNode?.replaceChild(nodeOf(items), this); },
};

/** The member that documents and fragments share. */
export const rootMembers = {
  getElementById(id) { return wrap(host.elementById(this[ID], id)); },
};

mixin(childMembers, CharacterData.prototype);
mixin(parentMembers, DocumentFragment.prototype);
mixin(rootMembers, DocumentFragment.prototype);
classes.set(TEXT, Text).set(COMMENT, Comment).set(FRAGMENT, DocumentFragment);
exposeClasses({ Node, CharacterData, Text, Comment, DocumentFragment });
