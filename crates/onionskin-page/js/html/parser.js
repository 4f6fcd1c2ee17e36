// Loads the page. Its nodes enter the document in order, so a script sees only what precedes it.
import { host, mixin, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { finishLoads } from '../core/tasks.js';
import { Document } from '../dom/document.js';
import { fire } from '../dom/events.js';
import { isObserved, recordMutation } from '../dom/mutations.js';
import { CONNECTED, DOCUMENT_ID, ID, attach, page, wrap } from '../dom/tree.js';
import { PARSED, deferred } from './scripts.js';

/** These enter with all that they hold, as it is their value. */
const WHOLE = ['script', 'style', 'textarea', 'title'];

/** @type {{parent: Node, written: string} | null} The script that the parser waits for, and what it has written. */
let insertionPoint = null;

/** @param {number} id @returns {number[]} Its children, which now have no parent, last first. */
function takeChildren(id) {
  const children = host.children(id).reverse();
  children.forEach((child) => host.detach(child));
  return children;
}

/**
 * Moves what was parsed under `top`, one node at a time.
 * @param {number} parsed A document or a fragment.
 * @param {Node} top
 */
function build(parsed, top) {
  const open = [[top, takeChildren(parsed)]];
  host.freeNode(parsed);
  while (open.length > 0) {
    const [parent, waiting] = open.at(-1);
    const id = waiting.pop();
    if (id === undefined) open.pop();
    else if (!host.elementName(id)) attach(parent, id);
    else {
      const element = wrap(id);
      open.push([element, WHOLE.includes(element.localName) ? [] : takeChildren(id)]);
      attach(parent, id);
      if (isObserved()) recordMutation('childList', parent, { addedNodes: [element] });
      if (element.isConnected) enter(element, parent);
    }
  }
}

/**
 * @param {Element} element
 * @param {Node} parent
 */
function enter(element, parent) {
  if (element.id) page.name(element.id);
  if (!element[PARSED]) return element[CONNECTED](true);
  insertionPoint = { parent, written: '' };
  element[PARSED]();
  flushWritten();
  insertionPoint = null;
}

function flushWritten() {
  const point = insertionPoint;
  const html = point.written;
  point.written = '';
  if (html) build(host.parseFragment(html, point.parent.localName === 'head' ? DOCUMENT_ID : point.parent[ID]), point.parent);
  insertionPoint = point;
}

mixin({
  write(...texts) {
    if (!insertionPoint || this[ID] !== DOCUMENT_ID) return lacks('api', 'document.write after the page has loaded', 'nothing is written');
    const html = (insertionPoint.written += texts.join(''));
    // An element written in pieces waits for its end tag; a script waits for the one that wrote it.
    if (/<\/\w+>\s*$/.test(html) && !/<script/i.test(html)) flushWritten();
  },
  writeln(...texts) { this.write(...texts, '\n'); },
  open() {
    if (!insertionPoint) lacks('api', 'document.open after the page has loaded', 'the page stays');
    return this;
  },
  close() { if (insertionPoint) flushWritten(); },
}, Document.prototype);

/** @param {string} state */
function setReadyState(state) {
  page.document.readyState = state;
  fire(page.document, 'readystatechange');
}

/** @param {string} html */
export function loadPage(html) {
  page.document.readyState = 'loading';
  build(host.parseHtml(html, true), page.document);
  setReadyState('interactive');
  for (const run of deferred.splice(0)) run();
  fire(page.document, 'DOMContentLoaded', { bubbles: true });
  finishLoads();
  setReadyState('complete');
  fire(window, 'load');
  fire(window, 'pageshow', { persisted: false });
}
