// `Node`, text, comments and fragments, and the members that parents and children share.
import { exposeClasses, host, mixin } from '../core/host.js';
import { baseUrl } from '../web/resources.js';
import { EVENT_PARENT, EventTarget } from './events.js';
import { childList, liveList, staticList } from './lists.js';
import { isObserved, recordMutation } from './mutations.js';
import {
  CHILDREN_CHANGED, COMMENT, DOCUMENT, ELEMENT, FRAGMENT, ID, TEXT, arrive, bind, classes, insert, page, remove, setText, shapeVersion, touch, wrap,
} from './tree.js';

/** Called, where there is one, on the copy of an element, with the original. */
export const COPIED = Symbol('copied');
const NAMES = { [TEXT]: '#text', [COMMENT]: '#comment', [DOCUMENT]: '#document', [FRAGMENT]: '#document-fragment' };
const [DISCONNECTED, PRECEDING, FOLLOWING, CONTAINS, CONTAINED_BY] = [1, 2, 4, 8, 16];
const [CHILD_NODES, CHILDREN, SEARCHES] = [Symbol('child nodes'), Symbol('children'), Symbol('searches')];

/** Counts the changes to the attributes by which live lists find elements. */
export const attributeVersions = { class: 0, name: 0 };

/** @param {number} id @returns {number[]} The ids from the root down to this one. */
function pathTo(id) {
  const ids = [];
  for (let next = id; next !== undefined; next = host.parent(next)) ids.push(next);
  return ids.reverse();
}

export class Node extends EventTarget {
  /** @param {number} id */
  constructor(id) {
    super();
    if (typeof id !== 'number') throw new TypeError('Illegal constructor');
    bind(this, id);
  }

  [EVENT_PARENT]() { return wrap(host.parent(this[ID])); }
  get nodeName() { return NAMES[this.nodeType] ?? this.tagName; }
  get nodeValue() { return this instanceof CharacterData ? this.data : null; }
  set nodeValue(text) { if (this instanceof CharacterData) this.data = text ?? ''; }
  get ownerDocument() { return this.nodeType === DOCUMENT ? null : page.document; }
  get baseURI() { return baseUrl(); }
  get isConnected() { return host.isConnected(this[ID]); }
  get parentNode() { return wrap(host.parent(this[ID])); }
  get childNodes() { return (this[CHILD_NODES] ??= childList(this, false)); }
  get firstChild() { return wrap(host.firstChild(this[ID])); }
  get lastChild() { return wrap(host.lastChild(this[ID])); }
  get nextSibling() { return wrap(host.nextSibling(this[ID])); }
  get previousSibling() { return wrap(host.previousSibling(this[ID])); }
  get textContent() { return host.text(this[ID]); }
  set textContent(text) { setText(this, String(text ?? '')); }
  hasChildNodes() { return host.firstChild(this[ID]) !== undefined; }
  getRootNode() { return wrap(pathTo(this[ID])[0]); }
  contains(node) { return node?.[ID] !== undefined && host.contains(this[ID], node[ID]); }
  isSameNode(node) { return this === node; }
  isEqualNode(node) { return this.nodeType === node?.nodeType && host.markup(this[ID], true) === host.markup(node[ID], true); }
  appendChild(node) { return insert(this, node); }
  insertBefore(node, before) { return insert(this, node, before); }

  get parentElement() {
    const parent = wrap(host.parent(this[ID]));
    return parent?.nodeType === ELEMENT ? parent : null;
  }

  cloneNode(deep = false) {
    const copy = arrive(host.cloneNode(this[ID], Boolean(deep)));
    copy[COPIED]?.(this);
    return copy;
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

  normalize() {
    for (const child of [...this.childNodes]) {
      const previous = child.previousSibling;
      if (child.nodeType !== TEXT) child.normalize();
      else if (previous?.nodeType === TEXT || !child.data) {
        if (child.data) previous.data += child.data;
        remove(child);
      }
    }
  }

  compareDocumentPosition(other) {
    if (other === this) return 0;
    if (this.contains(other)) return CONTAINED_BY | FOLLOWING;
    if (other.contains(this)) return CONTAINS | PRECEDING;
    const [mine, theirs] = [pathTo(this[ID]), pathTo(other[ID])];
    const fork = mine.findIndex((id, depth) => id !== theirs[depth]);
    if (fork === 0) return DISCONNECTED;
    const siblings = host.children(mine[fork - 1]);
    return siblings.indexOf(mine[fork]) < siblings.indexOf(theirs[fork]) ? FOLLOWING : PRECEDING;
  }
}
mixin({
  ELEMENT_NODE: ELEMENT, ATTRIBUTE_NODE: 2, TEXT_NODE: TEXT, CDATA_SECTION_NODE: 4, PROCESSING_INSTRUCTION_NODE: 7, COMMENT_NODE: COMMENT,
  DOCUMENT_NODE: DOCUMENT, DOCUMENT_TYPE_NODE: 10, DOCUMENT_FRAGMENT_NODE: FRAGMENT, DOCUMENT_POSITION_DISCONNECTED: DISCONNECTED,
  DOCUMENT_POSITION_PRECEDING: PRECEDING, DOCUMENT_POSITION_FOLLOWING: FOLLOWING, DOCUMENT_POSITION_CONTAINS: CONTAINS,
  DOCUMENT_POSITION_CONTAINED_BY: CONTAINED_BY,
}, Node, Node.prototype);

class CharacterData extends Node {
  get data() { return host.text(this[ID]); }
  get textContent() { return this.data; }
  set textContent(text) { this.data = text ?? ''; }
  get length() { return this.data.length; }
  substringData(start, count) { return this.data.slice(start, start + count); }
  replaceData(start, count, text) { this.data = this.data.slice(0, start) + text + this.data.slice(start + count); }
  appendData(text) { this.data += text; }
  insertData(start, text) { this.replaceData(start, 0, text); }
  deleteData(start, count) { this.replaceData(start, count, ''); }

  set data(text) {
    if (isObserved()) recordMutation('characterData', this, { oldValue: this.data });
    host.setData(this[ID], text === null ? '' : String(text));
    touch();
    this.parentNode?.[CHILDREN_CHANGED]?.();
  }
}

/** @param {number} type @param {unknown} source Text, when the page calls. @param {unknown} mark `ID`, when the shim calls with one. */
const idFor = (type, source, mark) => (mark === ID ? source : host.createNode(type, source));

class Text extends CharacterData {
  constructor(source = '', mark = undefined) { super(idFor(TEXT, source, mark)); }
  get nodeType() { return TEXT; }

  get wholeText() {
    const texts = (node, step) => (node?.nodeType === TEXT ? [node.data, ...texts(node[step], step)] : []);
    return [...texts(this.previousSibling, 'previousSibling').reverse(), ...texts(this, 'nextSibling')].join('');
  }

  splitText(offset) {
    const rest = new Text(this.data.slice(offset));
    this.data = this.data.slice(0, offset);
    this.after(rest);
    return rest;
  }
}

class Comment extends CharacterData {
  constructor(source = '', mark = undefined) { super(idFor(COMMENT, source, mark)); }
  get nodeType() { return COMMENT; }
}

class DocumentFragment extends Node {
  constructor(id = '', mark = undefined) { super(idFor(FRAGMENT, id, mark)); }
  get nodeType() { return FRAGMENT; }
}

/** @param {Array<Node | string>} items */
function nodeOf(items) {
  const nodes = items.map((item) => (item instanceof Node ? item : new Text(String(item))));
  if (nodes.length === 1) return nodes[0];
  const fragment = new DocumentFragment();
  for (const node of nodes) insert(fragment, node);
  return fragment;
}

/** @param {string} text @returns {string} It as a string in a selector. */
export const quoted = (text) => `"${String(text).replace(/["\\\n\r\f]/g, (char) => `\\${char.charCodeAt(0).toString(16)} `)}"`;

/**
 * The one live list of a search, so that asking for it in a loop does not search again.
 * @param {Node} node
 * @param {string} query A selector, or a tag after `<`.
 * @param {'class' | 'name'} [attribute] The one that the selector reads.
 * @param {Function} [Class]
 */
export function search(node, query, attribute, Class) {
  const MOST_KEPT = 64;
  if (!(node[SEARCHES]?.size < MOST_KEPT)) node[SEARCHES] = new Map();
  if (!node[SEARCHES].has(query)) {
    const find = (most) => (query[0] === '<' ? host.elementsNamed(node[ID], query.slice(1), most) : host.select(node[ID], query, most));
    node[SEARCHES].set(query, liveList(find, () => shapeVersion + (attributeVersions[attribute] ?? 0), Class));
  }
  return node[SEARCHES].get(query);
}

/** The members of a node that can have children. */
export const parentMembers = {
  get children() { return (this[CHILDREN] ??= childList(this, true)); },
  get childElementCount() { return host.childCount(this[ID], true); },
  get firstElementChild() { return wrap(host.child(this[ID], true, 0)); },
  get lastElementChild() { return wrap(host.child(this[ID], true, host.childCount(this[ID], true) - 1)); },
  append(...items) { insert(this, nodeOf(items)); },
  prepend(...items) { insert(this, nodeOf(items), this.firstChild); },
  moveBefore(node, before) { insert(this, node, before); },
  querySelector(selector) { return wrap(host.select(this[ID], selector, 1)[0]); },
  querySelectorAll(selector) { return staticList(host.select(this[ID], selector, Infinity).map(wrap)); },
  getElementsByTagName(name) { return search(this, `<${name}`); },
  getElementsByTagNameNS(namespace, name) { return search(this, `<${name}`); },

  getElementsByClassName(names) {
    const anyCase = host.hasQuirks() ? ' i' : '';
    return search(this, String(names).trim().split(/\s+/).map((name) => `[class~=${quoted(name)}${anyCase}]`).join(''), 'class');
  },

  replaceChildren(...items) {
    const node = nodeOf(items);
    setText(this, '');
    insert(this, node);
  },
};

/** @param {Node} node @param {'nextSibling' | 'previousSibling'} step @param {(sibling: Node) => boolean} wanted */
function sibling(node, step, wanted) {
  let found = node[step];
  while (found && !wanted(found)) found = found[step];
  return found;
}

/** @param {Node} node @param {Array<Node | string>} items Go after it, or in its place if it is to leave. @param {boolean} leaves */
function putAfter(node, items, leaves) {
  const [parent, next] = [node.parentNode, sibling(node, 'nextSibling', (other) => !items.includes(other))];
  if (!parent) return;
  if (leaves) remove(node);
  insert(parent, nodeOf(items), next);
}

const isElement = (node) => node.nodeType === ELEMENT;

/** The members of a node that can have a parent. */
export const childMembers = {
  get nextElementSibling() { return sibling(this, 'nextSibling', isElement); },
  get previousElementSibling() { return sibling(this, 'previousSibling', isElement); },
  assignedSlot: null,
  remove() { remove(this); },
  before(...items) { this.parentNode?.insertBefore(nodeOf(items), this); },
  after(...items) { putAfter(this, items, false); },
  replaceWith(...items) { putAfter(this, items, true); },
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
