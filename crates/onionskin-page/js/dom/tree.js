// The bridge to the native document tree: one object for each node, and the changes that scripts make.
//
// An object keeps its parent's and its children's alive, so those of one tree live and die together.
// Once the collector has taken the objects of a tree that is outside the page, its nodes are freed.
import { host } from '../core/host.js';
import { isObserved, recordMutation } from './mutations.js';

const { WeakRef } = globalThis;

/** A node's index in the native tree. */
export const ID = Symbol('node id');
/** An element's tag and namespace. */
export const NAME = Symbol('name');
/** Called on an element with the name and new value (or null) of an attribute. */
export const ATTRIBUTE_CHANGED = Symbol('attribute changed');
/** Called on an element when it enters the page's document; true if its scripts may run. */
export const CONNECTED = Symbol('connected');
/** Called, where there is one, on an element that has left the page's document. */
export const DISCONNECTED = Symbol('disconnected');
/** Called, where there is one, on an element whose children or their text have changed. */
export const CHILDREN_CHANGED = Symbol('children changed');
const HOLDER = Symbol('holder');
const HELD = Symbol('held');

export const [ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT] = [1, 3, 8, 9, 11];
export const DOCUMENT_ID = 0;
export const HTML = 'http://www.w3.org/1999/xhtml';
export const SVG = 'http://www.w3.org/2000/svg';

/** @type {Map<number | string, Function>} The class for each node type, HTML tag and namespace. */
export const classes = new Map();
/** Counts all changes, so that answers can be kept between them. */
export let version = 0;
/** Counts the changes to which nodes are where. */
export let shapeVersion = 0;

/** @type {Array<WeakRef<object> | undefined>} By id. */
const objects = [];
/** @type {Set<number>} The nodes that have an object and no parent. */
const loose = new Set();
const LEAST_GARBAGE = 1 << 20;
let sweepAtBytes = LEAST_GARBAGE;

export function touch() {
  version += 1;
}

/** @param {object} parent */
function childrenChanged(parent) {
  version += 1;
  shapeVersion += 1;
  parent[CHILDREN_CHANGED]?.();
}

function sweep() {
  for (const id of loose) {
    if (!objects[id].deref() && loose.delete(id)) host.freeNode(id);
  }
  sweepAtBytes = 2 * host.treeBytes() + LEAST_GARBAGE;
}

/**
 * Notes where a node that has an object now is.
 * @param {object} node
 * @param {object} [holder] Its parent, or the template whose content it is.
 */
function hold(node, holder) {
  node[HOLDER]?.[HELD].delete(node);
  node[HOLDER] = holder;
  if (holder) {
    (holder[HELD] ??= new Set()).add(node);
    loose.delete(node[ID]);
  } else {
    loose.add(node[ID]);
    if (host.treeBytes() > sweepAtBytes) sweep();
  }
}

/**
 * Makes `node` the object of the node `id`.
 * @param {object} node
 * @param {number} id
 */
export function bind(node, id) {
  Object.defineProperty(node, ID, { value: id });
  node[HOLDER] = node[HELD] = undefined;
  objects[id] = new WeakRef(node);
  host.holdNode(id);
  hold(node, objects[host.holder(id)]?.deref());
}

/** @param {number} id A node whose parent has an object. */
function instantiate(id) {
  const name = host.elementName(id);
  if (!name) return new (classes.get(host.holdNode(id)))(id, ID);
  const [tag, namespace] = name;
  const element = new (classes.get(namespace === HTML ? tag : namespace === SVG && `svg:${tag}`) || classes.get(namespace) || classes.get(ELEMENT))(id);
  element[NAME] = name;
  const attributes = host.attributes(id);
  for (let i = 0; i < attributes.length; i += 2) element[ATTRIBUTE_CHANGED](attributes[i], attributes[i + 1]);
  return element;
}

/**
 * @param {number | null | undefined} id
 * @returns {object | null} The node's object.
 */
export function wrap(id) {
  if (id === null || id === undefined) return null;
  let node = objects[id]?.deref();
  if (node) return node;
  const missing = [];
  // The nearest ancestor's object is kept in `node`, lest it be collected meanwhile.
  for (let next = id; next !== undefined && !(node = objects[next]?.deref()); next = host.holder(next)) missing.push(next);
  while (missing.length > 0) node = instantiate(missing.pop());
  return node;
}

/** @param {object} top @returns {object[]} It and the elements under it, leaving out those that do nothing. */
const activeElements = (top) => host.activeElements(top[ID]).map(wrap);

/**
 * The object of a node that was parsed or copied. Its images start to load, and its scripts never run.
 * @param {number} id
 */
export function arrive(id) {
  const top = wrap(id);
  for (const element of activeElements(top)) if (element.localName === 'script') element[CONNECTED](false);
  return top;
}

/** @param {object} top A node that has just left the page's document. */
function disconnect(top) {
  const waiting = [top];
  for (const node of waiting) {
    node[DISCONNECTED]?.();
    if (node[HELD]) for (const child of node[HELD]) waiting.push(child);
  }
}

/**
 * Puts a node that has no parent under one, with no effect on the page.
 * @param {object} parent
 * @param {number} id
 * @param {object | null} [before]
 */
export function attach(parent, id, before) {
  host.insert(parent[ID], id, before?.[ID]);
  const node = objects[id]?.deref();
  if (node) hold(node, parent);
  childrenChanged(parent);
}

/**
 * @param {object} parent
 * @param {object} node
 * @param {object | null} [before]
 */
export function insert(parent, node, before = null) {
  if (node?.[ID] === undefined) throw new TypeError('the node to insert is not a Node');
  if (before && before[HOLDER] !== parent) throw new DOMException('the reference node is not a child', 'NotFoundError');
  if (node === before) return node;
  if (node[HELD] && host.contains(node[ID], parent[ID])) throw new DOMException('that node cannot go inside itself', 'HierarchyRequestError');
  const isFragment = node.nodeType === FRAGMENT;
  const ids = isFragment ? host.children(node[ID]) : [node[ID]];
  const arrivals = host.isConnected(parent[ID]) ? activeElements(node) : [];
  if (!isFragment) remove(node);
  for (const id of ids) attach(parent, id, before);
  if (isObserved() && ids.length > 0) recordMutation('childList', parent, { addedNodes: ids.map(wrap), nextSibling: before });
  for (const element of arrivals) if (element.id) page.name(element.id);
  for (const element of arrivals) if (element.isConnected) element[CONNECTED](true);
  return node;
}

/** @param {object} node */
export function remove(node) {
  const parent = node[HOLDER];
  if (!parent || node.nodeType === FRAGMENT) return;
  const wasConnected = host.isConnected(node[ID]);
  if (isObserved()) recordMutation('childList', parent, { removedNodes: [node], previousSibling: node.previousSibling, nextSibling: node.nextSibling });
  host.detach(node[ID]);
  hold(node);
  childrenChanged(parent);
  if (wasConnected) disconnect(node);
}

/**
 * Replaces a node's children with text.
 * @param {object} node
 * @param {string} text
 */
export function setText(node, text) {
  const removedNodes = isObserved(node, 'childList') && host.children(node[ID]).map(wrap);
  const held = node[HELD] ? [...node[HELD]].filter((child) => child.nodeType !== FRAGMENT) : [];
  const hadElements = host.childCount(node[ID], true) > 0;
  host.setChildrenToText(node[ID], text);
  for (const child of held) hold(child);
  if (hadElements) shapeVersion += 1;
  version += 1;
  node[CHILDREN_CHANGED]?.();
  if (removedNodes && (removedNodes.length > 0 || text)) recordMutation('childList', node, { removedNodes, addedNodes: host.children(node[ID]).map(wrap) });
  if (held.length > 0 && node.isConnected) held.forEach(disconnect);
}

/**
 * Turns on or off something that selectors can ask of an element, such as `hover`.
 * @param {object} element
 * @param {string} state
 * @param {boolean} on
 */
export function setState(element, state, on) {
  host.setState(element[ID], state, on);
  touch();
}

/** @param {object | null} element @returns {object[]} It and the elements around it, from the inside out. */
export function lineage(element) {
  const all = [];
  for (let next = element; next; next = next.parentElement) all.push(next);
  return all;
}

/**
 * Keeps the answer for each node until the tree changes.
 * @template T
 * @param {(node: object) => T} compute
 * @returns {(node: object) => T}
 */
export function cachedPerNode(compute) {
  let answers;
  let seen = -1;
  return (node) => {
    if (seen !== version) [answers, seen] = [new Map(), version];
    if (!answers.has(node)) answers.set(node, compute(node));
    return answers.get(node);
  };
}

let document;

export const page = {
  /** The page's document. */
  get document() { return (document ??= wrap(DOCUMENT_ID)); },
  /** @type {string | undefined} The `href` of its `<base>`. */
  base: undefined,
  /** @type {object | null} The element that has the keyboard. */
  focused: null,
  /** When a key or a button last went down, in milliseconds. */
  activatedAt: -Infinity,
  /** @type {(id: string) => void} Makes an id a global; set where the window is defined. */
  name: undefined,
};
