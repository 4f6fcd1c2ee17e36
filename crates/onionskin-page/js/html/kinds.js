// Links, tables, frames, templates, SVG, and the elements that differ only in their attributes.
import { DOMMatrix, DOMPoint, DOMRect } from '../canvas/geometry.js';
import { host, mixin, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { invoke, queueLoad } from '../core/tasks.js';
import { parseFragment, readAttribute, reflect, tokensOf } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { HTMLCollection, staticList } from '../dom/lists.js';
import { CONNECTED, ID, page, wrap } from '../dom/tree.js';
import { urlMembers } from '../web/url.js';
import { ACTIVATE, HTMLElement, SVGElement, defineElements } from './element.js';

/** @param {Element} parent @param {string} tag @param {Element} [before] @returns {Element} */
const insertChild = (parent, tag, before) => (before?.parentNode ?? parent).insertBefore(page.document.createElement(tag), before);
/** @param {Element} parent @param {string} selector */
const own = (parent, selector) => staticList([...parent.querySelectorAll(selector)], HTMLCollection);

class HTMLTableSectionElement extends HTMLElement {
  get rows() { return this.children; }
  insertRow(index = -1) { return insertChild(this, 'tr', this.rows[index]); }
  deleteRow(index) { [...this.rows].at(index)?.remove(); }
}

class HTMLTableElement extends HTMLElement {
  get rows() { return own(this, ':scope > tr, :scope > * > tr'); }
  get tBodies() { return own(this, ':scope > tbody'); }
  get tHead() { return this.querySelector(':scope > thead'); }
  get tFoot() { return this.querySelector(':scope > tfoot'); }
  createTBody() { return insertChild(this, 'tbody'); }
  createTHead() { return this.tHead ?? insertChild(this, 'thead', this.firstChild); }
  createTFoot() { return this.tFoot ?? insertChild(this, 'tfoot'); }
  insertRow(index = -1) { return insertChild(this.querySelector(':scope > tr') ? this : this.tBodies[0] ?? this.createTBody(), 'tr', index < 0 ? undefined : this.rows[index]); }
  deleteRow(index) { [...this.rows].at(index)?.remove(); }
}
reflect(HTMLTableElement, { text: 'width border align bgColor cellPadding cellSpacing' });

class HTMLTableRowElement extends HTMLElement {
  get cells() { return this.children; }
  get rowIndex() { return [...this.closest('table')?.rows ?? []].indexOf(this); }
  get sectionRowIndex() { return [...this.parentElement?.children ?? []].indexOf(this); }
  insertCell(index = -1) { return insertChild(this, 'td', this.cells[index]); }
  deleteCell(index) { [...this.cells].at(index)?.remove(); }
}

for (const Class of [HTMLTableSectionElement, HTMLTableRowElement]) reflect(Class, { text: 'align vAlign bgColor' });

class HTMLTableCellElement extends HTMLElement {
  get cellIndex() { return [...this.parentElement?.children ?? []].indexOf(this); }
}
reflect(HTMLTableCellElement, { text: 'width height align vAlign bgColor abbr headers scope', flag: 'noWrap', numbers: { colSpan: 1, rowSpan: 1 } });

class HTMLAnchorElement extends HTMLElement {
  get relList() { return tokensOf(this, 'rel'); }
  get text() { return this.textContent; }
  set text(text) { this.textContent = text; }

  [ACTIVATE]() {
    const href = readAttribute(this, 'href');
    const [, script] = /^\s*javascript:(.*)/is.exec(href) ?? [];
    if (script !== undefined) invoke(host.runScript, undefined, [script, host.siteInPage(script, false)]);
    else if (this.hasAttribute('download')) lacks(undefined, 'downloading a file', 'nothing is written');
    else if (this.target === '_blank') lacks(undefined, 'a link to another window', 'nothing opens');
    else if (href !== null) window.location.assign(href);
  }
}
reflect(HTMLAnchorElement, { url: 'href', text: 'target download rel name type hreflang ping referrerPolicy' });
mixin(urlMembers, HTMLAnchorElement.prototype);

class HTMLIFrameElement extends HTMLElement {
  [CONNECTED]() {
    if (this.src) lacks(undefined, `<iframe src="${readAttribute(this, 'src')}">`, 'it stays empty; if the game is in it, run that page');
    else queueLoad(() => fire(this, 'load'));
  }

  get contentWindow() {
    lacks('iframe', 'the inside of an <iframe>', 'it is null');
    return null;
  }

  get contentDocument() { return this.contentWindow; }
}
reflect(HTMLIFrameElement, { url: 'src', text: 'name width height srcdoc allow frameBorder loading referrerPolicy scrolling', flag: 'allowFullscreen' });

class HTMLTemplateElement extends HTMLElement {
  get content() { return wrap(host.templateContent(this[ID])); }
  get innerHTML() { return host.markup(this[ID], false); }
  set innerHTML(html) { this.content.replaceChildren(parseFragment(html, this)); }
}

class HTMLBaseElement extends HTMLElement {
  [CONNECTED]() { page.base ??= this.href || undefined; }
}
reflect(HTMLBaseElement, { url: 'href', text: 'target' });

class HTMLTitleElement extends HTMLElement {
  get text() { return this.textContent; }
  set text(text) { this.textContent = text; }
}

class SVGGraphicsElement extends SVGElement {}

/** Pages that pan and zoom a canvas do their sums with its matrices. */
class SVGSVGElement extends SVGGraphicsElement {
  createSVGMatrix() { return new DOMMatrix(); }
  createSVGPoint() { return new DOMPoint(); }
  createSVGRect() { return new DOMRect(); }
  getElementById(id) { return wrap(host.elementById(this[ID], id)); }
}

/** @param {string} tags @param {object} [attributes] As `reflect` takes them. @returns {[Function, string]} */
function plain(tags, attributes = {}) {
  const Class = class extends HTMLElement {};
  reflect(Class, attributes);
  return [Class, tags];
}

defineElements({
  HTMLAnchorElement: [HTMLAnchorElement, 'a'],
  HTMLTableElement: [HTMLTableElement, 'table'],
  HTMLTableSectionElement: [HTMLTableSectionElement, 'tbody thead tfoot'],
  HTMLTableRowElement: [HTMLTableRowElement, 'tr'],
  HTMLTableCellElement: [HTMLTableCellElement, 'td th'],
  HTMLIFrameElement: [HTMLIFrameElement, 'iframe'],
  HTMLTemplateElement: [HTMLTemplateElement, 'template'],
  HTMLBaseElement: [HTMLBaseElement, 'base'],
  HTMLMetaElement: plain('meta', { text: 'name content httpEquiv media' }),
  HTMLSourceElement: plain('source', { text: 'src type srcset sizes media' }),
  HTMLProgressElement: plain('progress', { numbers: { value: 0, max: 1 } }),
  HTMLMeterElement: plain('meter', { numbers: { value: 0, min: 0, max: 1 } }),
  HTMLOptGroupElement: plain('optgroup', { text: 'label', flag: 'disabled' }),
  HTMLDivElement: plain('div', { text: 'align' }),
  HTMLParagraphElement: plain('p', { text: 'align' }),
  HTMLHeadingElement: plain('h1 h2 h3 h4 h5 h6', { text: 'align' }),
  HTMLSpanElement: plain('span'),
  HTMLHeadElement: plain('head'),
  HTMLHtmlElement: plain('html'),
  HTMLTitleElement: [HTMLTitleElement, 'title'],
  HTMLUListElement: plain('ul', { text: 'type' }),
  HTMLOListElement: plain('ol', { text: 'type', flag: 'reversed', numbers: { start: 1 } }),
  HTMLLIElement: plain('li', { text: 'type', numbers: { value: 0 } }),
  HTMLBRElement: plain('br'),
  HTMLHRElement: plain('hr', { text: 'align color size width' }),
  HTMLPreElement: plain('pre'),
  HTMLPictureElement: plain('picture'),
  HTMLSlotElement: plain('slot', { text: 'name' }),
  HTMLLegendElement: plain('legend'),
  HTMLDListElement: plain('dl'),
  HTMLDataListElement: plain('datalist'),
  HTMLTableCaptionElement: plain('caption'),
  HTMLTableColElement: plain('col colgroup', { text: 'width', numbers: { span: 1 } }),
  HTMLObjectElement: plain('object', { text: 'name type width height', url: 'data' }),
  HTMLEmbedElement: plain('embed', { text: 'type width height', url: 'src' }),
  HTMLTimeElement: plain('time', { text: 'dateTime' }),
  HTMLDataElement: plain('data', { text: 'value' }),
  HTMLFontElement: plain('font', { text: 'color face size' }),
  HTMLTrackElement: plain('track', { text: 'kind label srclang', url: 'src' }),
  HTMLMapElement: plain('map', { text: 'name' }),
  HTMLAreaElement: plain('area', { text: 'alt coords shape target', url: 'href' }),
  HTMLQuoteElement: plain('q blockquote', { url: 'cite' }),
  HTMLModElement: plain('ins del', { url: 'cite' }),
  HTMLMenuElement: plain('menu'),
  HTMLUnknownElement: plain('applet blink'),
  SVGGraphicsElement: [SVGGraphicsElement, 'svg:g svg:rect svg:circle svg:ellipse svg:line svg:polyline svg:polygon svg:text svg:use'],
  SVGSVGElement: [SVGSVGElement, 'svg:svg'],
  SVGPathElement: [class extends SVGGraphicsElement {}, 'svg:path'],
  SVGImageElement: [class extends SVGGraphicsElement {}, 'svg:image'],
});
