// `Document`, and the other documents that a page parses or creates.
import { fonts } from '../canvas/fonts.js';
import { expose, exposeClasses, host, ignoreCalls, mixin, settings, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { locationMember } from '../web/navigation.js';
import { Attr } from './element.js';
import { createEvent } from './event-kinds.js';
import { EVENT_PARENT } from './events.js';
import { NodeList } from './lists.js';
import { Node, parentMembers, quoted, rootMembers, search } from './node.js';
import { COMMENT, CONNECTED, DOCUMENT, DOCUMENT_ID, ELEMENT, FRAGMENT, HTML, ID, TEXT, classes, page, remove, wrap } from './tree.js';

/** Called, where there is one, on an element that a script has made; it returns the element. */
export const CREATED = Symbol('created');

const create = (type, text, namespace) => wrap(host.createNode(type, text, namespace));

/**
 * @param {string} text
 * @param {string} type A MIME type.
 * @returns {Document | null} Null for XML that is not well formed.
 */
export function parseDocument(text, type) {
  const parsed = wrap(type === 'text/html' ? host.parseHtml(text) : host.parseXml(text));
  if (type === 'text/html') for (const script of parsed.scripts) script[CONNECTED](false);
  return parsed && Object.assign(parsed, { contentType: type });
}

export class Document extends Node {
  /** @type {Map<string, string>} */
  #cookies = new Map();

  constructor(id = host.createNode(DOCUMENT, '')) { super(id); }

  /** @param {string} tag @returns {Element | null} The first such child of the root. */
  #section(tag) {
    let child = this.firstElementChild?.firstElementChild;
    while (child && child.localName !== tag) child = child.nextElementSibling;
    return child ?? null;
  }

  [EVENT_PARENT]() { return this.defaultView; }
  get nodeType() { return DOCUMENT; }
  get textContent() { return null; }
  get defaultView() { return this[ID] === DOCUMENT_ID ? window : null; }
  get documentElement() { return this.firstElementChild; }
  get scrollingElement() { return host.hasQuirks() ? this.body : this.documentElement; }
  get head() { return this.#section('head'); }
  get body() { return this.#section('body'); }
  set body(body) { this.documentElement.replaceChild(body, this.body ?? this.documentElement.appendChild(create(COMMENT, ''))); }
  get title() { return this.querySelector('title')?.textContent.trim() ?? ''; }
  get dir() { return this.documentElement.dir; }
  set dir(dir) { this.documentElement.dir = dir; }
  get activeElement() { return page.focused?.isConnected ? page.focused : this.body; }
  get compatMode() { return host.hasQuirks() ? 'BackCompat' : 'CSS1Compat'; }
  get doctype() { return host.hasQuirks() ? null : { name: 'html', nodeType: 10, publicId: '', systemId: '' }; }
  get URL() { return String(window.location); }
  get documentURI() { return this.URL; }
  get images() { return search(this, '<img'); }
  get scripts() { return search(this, '<script'); }
  get forms() { return search(this, '<form'); }
  get embeds() { return search(this, '<embed'); }
  get links() { return search(this, 'a[href], area[href]'); }
  get cookie() { return [...this.#cookies].map(([name, value]) => `${name}=${value}`).join('; '); }

  set title(text) {
    const title = this.querySelector('title') ?? this.head?.appendChild(create(ELEMENT, 'title', HTML));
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
    const element = create(ELEMENT, String(name).toLowerCase(), HTML);
    return element[CREATED]?.() ?? element;
  }

  createElementNS(namespace, name) { return create(ELEMENT, String(name).replace(/^.*:/, ''), namespace ?? ''); }
  createTextNode(text) { return create(TEXT, text); }
  createComment(text) { return create(COMMENT, text); }
  createDocumentFragment() { return create(FRAGMENT, ''); }
  createAttribute(name) { return new Attr(String(name).toLowerCase(), null); }
  createEvent(name) { return createEvent(name); }
  importNode(node, deep) { return node.cloneNode(deep); }
  getElementsByName(name) { return search(this, `[name=${quoted(name)}]`, 'name', NodeList); }
  hasFocus() { return true; }
  queryCommandSupported() { return false; }

  adoptNode(node) {
    remove(node);
    return node;
  }

  execCommand(command) {
    lacks(/^(copy|cut|BackgroundImageCache)$/i.test(command) ? undefined : 'api', `document.execCommand(${JSON.stringify(command)})`, 'it returns false');
    return false;
  }
}

class DOMParser {
  parseFromString(text, type) {
    return parseDocument(text, type) ?? parseDocument('<parsererror/>', 'text/xml');
  }
}

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>"]/g, (char) => `&${{ '&': 'amp', '<': 'lt', '>': 'gt', '"': 'quot' }[char]};`);

/** @param {Node} node @param {string | null} outer The namespace around it. @returns {string} */
function toXml(node, outer) {
  if (node.nodeType === TEXT) return escaped(node.data).replaceAll('&quot;', '"');
  if (node.nodeType === COMMENT) return `<!--${node.data}-->`;
  const inside = [...node.childNodes].map((child) => toXml(child, node.namespaceURI ?? null)).join('');
  if (node.nodeType !== ELEMENT) return inside;
  const attributes = new Map([...node.attributes].map(({ name, value }) => [name, value]));
  if ([...attributes.keys()].some((name) => name.startsWith('xlink:'))) attributes.set('xmlns:xlink', 'http://www.w3.org/1999/xlink');
  const declared = node.namespaceURI !== outer && !attributes.has('xmlns') ? [['xmlns', node.namespaceURI ?? '']] : [];
  const start = node.localName + [...declared, ...attributes].map(([name, value]) => ` ${name}="${escaped(value)}"`).join('');
  return inside || node.namespaceURI === HTML ? `<${start}>${inside}</${node.localName}>` : `<${start}/>`;
}

class XMLSerializer {
  serializeToString(node) { return toXml(node, null); }
}

mixin({ timeline: { get currentTime() { return host.now(); } } }, Document.prototype);
mixin(parentMembers, Document.prototype);
mixin(rootMembers, Document.prototype);
mixin(locationMember, Document.prototype);
mixin({
  fonts, readyState: 'complete', currentScript: null, domain: 'localhost', referrer: '', lastModified: '01/01/2020 00:00:00',
  characterSet: settings.encoding, charset: settings.encoding, inputEncoding: settings.encoding, contentType: 'text/html', designMode: 'off',
  hidden: false, webkitHidden: false, visibilityState: 'visible', webkitVisibilityState: 'visible', wasDiscarded: false, prerendering: false,
  pictureInPictureEnabled: false, pictureInPictureElement: null,
  implementation: {
    hasFeature: () => true,
    createHTMLDocument: (title) => Object.assign(parseDocument('', 'text/html'), title === undefined ? {} : { title }),
    createDocument(namespace, name) {
      const made = new Document();
      if (name) made.append(made.createElementNS(namespace, name));
      return made;
    },
  },
}, Document.prototype);
// These do nothing in a browser either.
ignoreCalls(Document.prototype, 'clear captureEvents releaseEvents');
classes.set(DOCUMENT, Document);
expose({ HTMLDocument: Document, XMLDocument: Document });
exposeClasses({ Document, DOMParser, XMLSerializer });
Object.defineProperty(window, 'document', { value: page.document, enumerable: true });
