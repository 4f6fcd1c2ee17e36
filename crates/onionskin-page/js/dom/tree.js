// The bridge to the native document tree: one object for each node, and the changes that scripts make.
import { host } from '../core/host.js';
import { isObserved, recordMutation } from './mutations.js';

/** A node's index in the native tree. */
export const ID = Symbol('node id');
/** Called on an element with the name and new value (or null) of an attribute. */
export const ATTRIBUTE_CHANGED = Symbol('attribute changed');
/** Called on an element when it enters the page's document; true if its scripts may run. */
export const CONNECTED = Symbol('connected');

export const [ELEMENT, TEXT, COMMENT, DOCUMENT, FRAGMENT] = [1, 3, 8, 9, 11];
export const DOCUMENT_ID = 0;

/** @type {Map<number | string, Function>} The class for each node type and tag name. */
export const classes = new Map();
/** Counts the changes that can alter what a selector matches, so that answers can be kept between them. */
export let version = 0;

/** @type {Map<number, object>} Nodes that the tree can lead to. Others, such as a scratch canvas, are left to the collector. */
const linked = new Map();

export function touch() {
  version += 1;
}

/**
 * Makes the object of a node that has none.
 * @param {number} id
 */
export function instantiate(id) {
  const type = host.nodeType(id);
  const Class = (type === ELEMENT && classes.get(host.nodeName(id))) || classes.get(type);
  const node = new Class(id);
  if (type === ELEMENT) {
    for (const [name, value] of host.attributes(id)) node[ATTRIBUTE_CHANGED](name, value);
  }
  return node;
}

/**
 * @param {number | null | undefined} id
 * @returns {object | null} The node's object.
 */
export function wrap(id) {
  if (id === null || id === undefined) return null;
  return linked.get(id) ?? link(instantiate(id));
}

/** @param {object} node One that the tree can now lead to. */
export function link(node) {
  linked.set(node[ID], node);
  return node;
}

/** @param {number} id A node that has just lost its parent. */
function release(id) {
  if (host.firstChild(id) === undefined) linked.delete(id);
}

/**
 * @param {object} parent
 * @param {object} node
 * @param {object | null} [before]
 * @param {boolean} [runScripts]
 */
export function insert(parent, node, before = null, runScripts = true) {
  if (node?.[ID] === undefined) throw new TypeError('the node to insert is not a Node');
  if (before && host.parent(before[ID]) !== parent[ID]) throw new DOMException('the reference node is not a child', 'NotFoundError');
  if (node === before) return node;
  const ids = host.nodeType(node[ID]) === FRAGMENT ? host.children(node[ID]) : [link(node)[ID]];
  link(parent);
  for (const id of ids) host.insert(parent[ID], id, before?.[ID]);
  touch();
  if (isObserved()) recordMutation('childList', parent, { addedNodes: ids.map(wrap) });
  if (host.contains(DOCUMENT_ID, parent[ID])) {
    for (const id of ids.flatMap((top) => host.elementsFrom(top))) wrap(id)[CONNECTED](runScripts);
  }
  return node;
}

/** @param {object} node */
export function remove(node) {
  if (isObserved() && node.parentNode) recordMutation('childList', node.parentNode, { removedNodes: [node] });
  host.detach(node[ID]);
  release(node[ID]);
  touch();
}

/**
 * Replaces a node's children with text.
 * @param {object} node
 * @param {string} text
 */
export function setText(node, text) {
  const children = host.children(node[ID]);
  recordMutation('childList', node);
  if (node.localName === 'style') touch();
  // A score written on every frame reuses its node, since the tree never frees one.
  if (children.length === 1 && host.nodeType(children[0]) === TEXT && !linked.has(children[0])) return host.setData(children[0], text);
  for (const id of children) {
    host.detach(id);
    release(id);
  }
  if (text) host.insert(link(node)[ID], host.createNode(TEXT, text));
  touch();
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

export const page = {
  /** The page's document. */
  get document() { return wrap(DOCUMENT_ID); },
  /** Whether it lacks a doctype. */
  quirks: false,
  /** @type {string | undefined} The `href` of its `<base>`. */
  base: undefined,
  /** @type {object | null} The element that has the keyboard. */
  focused: null,
};
