// Loads the page. Its nodes enter the document in order, so a script sees only what precedes it.
import { host, mixin, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { finishLoads } from '../core/tasks.js';
import { Document } from '../dom/document.js';
import { fire } from '../dom/events.js';
import { CONNECTED, DOCUMENT_ID, ELEMENT, ID, page, touch, wrap } from '../dom/tree.js';
import { PARSED, deferred } from './scripts.js';

/** @type {{parent: number, written: string} | null} The script that the parser waits for, and what it has written. */
let insertionPoint = null;

/**
 * Moves the children of `from` under `to`, one node at a time.
 * @param {number} from
 * @param {number} to
 */
function build(from, to) {
  const children = host.children(from);
  for (const id of children) host.detach(id);
  for (const id of children) {
    if (host.nodeType(id) === ELEMENT) buildElement(id, to);
    else host.insert(to, id);
  }
}

/**
 * @param {number} id
 * @param {number} parent
 */
function buildElement(id, parent) {
  const element = wrap(id);
  const holdsMarkup = !['script', 'style'].includes(element.localName);
  const children = holdsMarkup ? host.takeChildren(id) : undefined;
  host.insert(parent, id);
  touch();
  if (element[PARSED]) runScript(element, parent);
  else element[CONNECTED](true);
  if (holdsMarkup) build(children, id);
  touch();
}

/**
 * @param {HTMLScriptElement} script
 * @param {number} parent
 */
function runScript(script, parent) {
  insertionPoint = { parent, written: '' };
  script[PARSED]();
  flushWritten();
  insertionPoint = null;
}

function flushWritten() {
  const point = insertionPoint;
  const html = point.written;
  point.written = '';
  if (html) build(host.parseFragment(html), point.parent);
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
}, Document.prototype);

/** @param {string} state */
function setReadyState(state) {
  page.document.readyState = state;
  fire(page.document, 'readystatechange');
}

/** @param {string} html */
export function loadPage(html) {
  page.document.readyState = 'loading';
  page.quirks = !/^(\s|<!--[^]*?-->|<\?[^>]*>)*<!doctype/i.test(html);
  build(host.parseHtml(html), DOCUMENT_ID);
  setReadyState('interactive');
  for (const run of deferred.splice(0)) run();
  fire(page.document, 'DOMContentLoaded', { bubbles: true });
  finishLoads();
  setReadyState('complete');
  fire(window, 'load');
  fire(window, 'pageshow');
}
