// `TreeWalker` and `NodeIterator`; and as much of `Range` and `Selection` as a page with nothing selected uses.
import { expose, exposeClasses, host, mixin } from '../core/host.js';
import { Document } from './document.js';
import { ID, page, wrap } from './tree.js';

const [ACCEPT, REJECT, SKIP] = [1, 2, 3];

class TreeWalker {
  constructor(root, whatToShow = 0xffffffff, filter = null) { Object.assign(this, { root, whatToShow, filter, currentNode: root }); }

  /** @param {Node} node */
  verdict(node) {
    if (!((1 << (node.nodeType - 1)) & this.whatToShow)) return SKIP;
    return Number(typeof this.filter === 'function' ? this.filter(node) : this.filter?.acceptNode(node) ?? ACCEPT);
  }

  /** Moves to the first accepted node that `step` leads to. It is told whether to enter the node. */
  #move(step) {
    for (let node = step(this.currentNode, true), verdict; node; node = step(node, verdict !== REJECT)) {
      if ((verdict = this.verdict(node)) === ACCEPT) return (this.currentNode = node);
    }
    return null;
  }

  /** The next node in order, or in reverse, that is under `top`. */
  #onward(node, enters, top, [child, sibling]) {
    if (enters && node[child]) return node[child];
    let outer = node;
    while (outer && outer !== top && !outer[sibling]) outer = outer.parentNode;
    return outer && outer !== top ? outer[sibling] : null;
  }

  #across(top, skipsOwn, way) {
    const start = this.currentNode;
    return this.#move((node, enters) => this.#onward(node, enters && !(skipsOwn && node === start), top, way));
  }

  nextNode() { return this.#across(this.root, false, ['firstChild', 'nextSibling']); }
  firstChild() { return this.#across(this.currentNode, false, ['firstChild', 'nextSibling']); }
  lastChild() { return this.#across(this.currentNode, false, ['lastChild', 'previousSibling']); }
  nextSibling() { return this.currentNode === this.root ? null : this.#across(this.currentNode.parentNode, true, ['firstChild', 'nextSibling']); }
  previousSibling() { return this.currentNode === this.root ? null : this.#across(this.currentNode.parentNode, true, ['lastChild', 'previousSibling']); }
  parentNode() { return this.#move((node) => (node === this.root ? null : node.parentNode)); }

  previousNode() {
    const last = (node) => (node.lastChild && this.verdict(node) !== REJECT ? last(node.lastChild) : node);
    return this.#move((node) => (node === this.root ? null : node.previousSibling ? last(node.previousSibling) : node.parentNode));
  }
}

/** It keeps the nodes that it started with, so that a page may remove them as it goes. */
class NodeIterator {
  #nodes = [];
  #next = 0;
  #accepts;

  constructor(root, whatToShow, filter) {
    const [all, judge] = [new TreeWalker(root), new TreeWalker(root, whatToShow, filter)];
    for (let node = root; node; node = all.nextNode()) this.#nodes.push(node);
    this.#accepts = (node) => root.contains(node) && judge.verdict(node) === ACCEPT;
    this.root = root;
  }

  nextNode() {
    while (this.#next < this.#nodes.length) if (this.#accepts(this.#nodes[this.#next++])) return this.#nodes[this.#next - 1];
    return null;
  }

  previousNode() {
    while (this.#next > 0) if (this.#accepts(this.#nodes[--this.#next])) return this.#nodes[this.#next];
    return null;
  }
}

export class Range {
  startContainer = page.document;
  endContainer = page.document;
  startOffset = 0;
  endOffset = 0;

  get collapsed() { return this.startContainer === this.endContainer && this.startOffset === this.endOffset; }
  setStart(node, offset) { [this.startContainer, this.startOffset] = [node, offset]; }
  setEnd(node, offset) { [this.endContainer, this.endOffset] = [node, offset]; }
  detach() {}
  cloneRange() { return Object.assign(new Range(), this); }
  createContextualFragment(html) { return wrap(host.parseFragment(html, this.startContainer[ID])); }

  selectNodeContents(node) {
    this.setStart(node, 0);
    this.setEnd(node, node.length ?? node.childNodes.length);
  }

  selectNode(node) {
    this.setStart(node.parentNode, [...node.parentNode.childNodes].indexOf(node));
    this.setEnd(node.parentNode, this.startOffset + 1);
  }

  collapse(toStart) {
    if (toStart) this.setEnd(this.startContainer, this.startOffset);
    else this.setStart(this.endContainer, this.endOffset);
  }
}

export class Selection {
  #ranges = [];

  get rangeCount() { return this.#ranges.length; }
  get isCollapsed() { return this.#ranges[0]?.collapsed ?? true; }
  get type() { return this.rangeCount ? (this.isCollapsed ? 'Caret' : 'Range') : 'None'; }
  get anchorNode() { return this.#ranges[0]?.startContainer ?? null; }
  get focusNode() { return this.#ranges[0]?.endContainer ?? null; }
  get anchorOffset() { return this.#ranges[0]?.startOffset ?? 0; }
  get focusOffset() { return this.#ranges[0]?.endOffset ?? 0; }
  getRangeAt(index) { return this.#ranges[index]; }
  addRange(range) { this.#ranges = [range]; }
  removeAllRanges() { this.#ranges = []; }
  empty() { this.#ranges = []; }
  toString() { return this.isCollapsed ? '' : this.anchorNode.textContent; }
}

const selection = new Selection();

mixin({
  createTreeWalker: (root, whatToShow, filter) => new TreeWalker(root, whatToShow, filter),
  createNodeIterator: (root, whatToShow, filter) => new NodeIterator(root, whatToShow, filter),
  createRange: () => new Range(),
  getSelection: () => selection,
}, Document.prototype);
exposeClasses({ TreeWalker, NodeIterator, Range, Selection });
expose({
  getSelection: () => selection,
  NodeFilter: {
    FILTER_ACCEPT: ACCEPT, FILTER_REJECT: REJECT, FILTER_SKIP: SKIP, SHOW_ALL: 0xffffffff, SHOW_ELEMENT: 1, SHOW_TEXT: 4, SHOW_CDATA_SECTION: 8,
    SHOW_PROCESSING_INSTRUCTION: 64, SHOW_COMMENT: 128, SHOW_DOCUMENT: 256,
  },
});
