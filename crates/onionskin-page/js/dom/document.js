// `Document`, and the other documents that a page parses or creates.
import { fonts } from '../canvas/fonts.js';
import { expose, exposeClasses, host, ignoreCalls, mixin, settings, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { baseUrl } from '../web/resources.js';
import { locationMember } from '../web/navigation.js';
import { createEvent } from './event-kinds.js';
import { EVENT_PARENT } from './events.js';
import { liveList } from './lists.js';
import { Node, parentMembers, quoted, rootMembers } from './node.js';
import { COMMENT, DOCUMENT, DOCUMENT_ID, ELEMENT, FRAGMENT, ID, TEXT, classes, instantiate, page, wrap } from './tree.js';

const create = (type, text) => instantiate(host.createNode(type, text));

/**
 * @param {string} text
 * @param {string} type A MIME type.
 * @returns {Document | null} Null for XML that is not well formed.
 */
export function parseDocument(text, type) {
  return wrap(type === 'text/html' ? host.parseHtml(text) : host.parseXml(text));
}

export class Document extends Node {
  /** @type {Map<string, string>} */
  #cookies = new Map();

  [EVENT_PARENT]() { return this.defaultView; }
  get defaultView() { return this[ID] === DOCUMENT_ID ? window : null; }
  get documentElement() { return this.firstElementChild; }
  get scrollingElement() { return this.documentElement; }
  get head() { return this.querySelector('head'); }
  get body() { return this.querySelector('body'); }
  get title() { return this.querySelector('title')?.textContent.trim() ?? ''; }
  get activeElement() { return page.focused?.isConnected ? page.focused : this.body; }
  get compatMode() { return page.quirks ? 'BackCompat' : 'CSS1Compat'; }
  get baseURI() { return baseUrl(); }
  get images() { return this.getElementsByTagName('img'); }
  get scripts() { return this.getElementsByTagName('script'); }
  get styleSheets() { return [...this.querySelectorAll('style, link[rel=stylesheet]')].map((element) => element.sheet); }
  get forms() { return this.getElementsByTagName('form'); }
  get cookie() { return [...this.#cookies].map(([name, value]) => `${name}=${value}`).join('; '); }

  set title(text) {
    const title = this.querySelector('title') ?? this.head?.appendChild(create(ELEMENT, 'title'));
    if (title) title.textContent = text;
  }

  set cookie(text) {
    const [, name, value] = /^([^=;]*)=?([^;]*)/.exec(text);
    const expires = Date.parse(/;\s*expires=([^;]*)/i.exec(text)?.[1]);
    if (expires <= Date.now() || /;\s*max-age=(0|-)/i.test(text)) this.#cookies.delete(name.trim());
    else this.#cookies.set(name.trim(), value.trim());
  }

  createElement(name) {
    if (!/^[a-z][^\s/>]*$/i.test(name)) throw new DOMException(`${name} is not a valid tag name`, 'InvalidCharacterError');
    return create(ELEMENT, String(name).toLowerCase());
  }

  createElementNS(namespace, name) { return create(ELEMENT, name); }
  createTextNode(text) { return create(TEXT, text); }
  createComment(text) { return create(COMMENT, text); }
  createDocumentFragment() { return create(FRAGMENT, ''); }
  createEvent(name) { return createEvent(name); }
  importNode(node, deep) { return node.cloneNode(deep); }
  adoptNode(node) { return node; }
  getElementsByName(name) { return liveList(() => host.select(this[ID], `[name=${quoted(name)}]`, Infinity)); }
  hasFocus() { return true; }
  exitFullscreen() { return Promise.resolve(); }

  execCommand() {
    lacks(undefined, 'document.execCommand', 'it returns false');
    return false;
  }
}

class DOMParser {
  parseFromString(text, type) {
    return parseDocument(text, type) ?? parseDocument('<parsererror/>', 'text/xml');
  }
}

mixin(parentMembers, Document.prototype);
mixin(rootMembers, Document.prototype);
mixin(locationMember, Document.prototype);
mixin({
  fonts, readyState: 'complete', currentScript: null, URL: settings.url, documentURI: settings.url, domain: 'localhost', referrer: '',
  characterSet: 'UTF-8', contentType: 'text/html', hidden: false, visibilityState: 'visible',
  fullscreenEnabled: true, fullscreenElement: null, pointerLockElement: null,
  implementation: { hasFeature: () => true, createHTMLDocument: () => parseDocument('', 'text/html') },
}, Document.prototype);
ignoreCalls(Document.prototype, 'open close exitPointerLock captureEvents');
classes.set(DOCUMENT, Document);
expose({ HTMLDocument: Document, XMLDocument: Document });
exposeClasses({ Document, DOMParser });
Object.defineProperty(window, 'document', { value: page.document, enumerable: true });
