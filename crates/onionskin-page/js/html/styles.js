// `<style>` and `<link rel="stylesheet">`.
import { host, mixin } from '../core/host.js';
import { queueLoad } from '../core/tasks.js';
import { CSSStyleSheet, TEXTS, adopted, documentSheets, fetchSheet, sheetsChanged } from '../css/sheets.js';
import { Document } from '../dom/document.js';
import { readAttribute, reflect, tokensOf } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CHILDREN_CHANGED, CONNECTED, DISCONNECTED } from '../dom/tree.js';
import { baseUrl, siteOf } from '../web/resources.js';
import { HTMLElement, defineElements } from './element.js';

class SheetOwner extends HTMLElement {
  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (this.isConnected) this[CONNECTED]();
  }

  [DISCONNECTED]() { sheetsChanged(); }
}

class HTMLStyleElement extends SheetOwner {
  #sheet;
  #site;

  // Reading the sheet starts its fonts loading.
  [CONNECTED]() {
    sheetsChanged();
    this.sheet?.[TEXTS]();
  }

  [CHILDREN_CHANGED]() {
    this.#sheet = undefined;
    if (!this.isConnected) return;
    sheetsChanged();
    queueLoad(() => this.sheet?.[TEXTS]());
  }

  get disabled() { return this.sheet?.disabled ?? false; }
  set disabled(disabled) { if (this.sheet) this.sheet.disabled = disabled; }

  get sheet() {
    if (!this.isConnected || !/^(text\/css)?$/i.test(this.type)) return null;
    const css = this.#sheet ? '' : this.textContent;
    this.#site ??= host.siteInPage(css.trim(), false);
    return (this.#sheet ??= new CSSStyleSheet({}, { css, url: baseUrl(), site: this.#site }, this));
  }
}

class HTMLLinkElement extends SheetOwner {
  #href;
  #sheet = null;

  get #isSheet() { return /(^|\s)stylesheet(\s|$)/i.test(this.rel) && !/alternate/i.test(this.rel) && !this.disabled; }
  get relList() { return tokensOf(this, 'rel'); }
  get sheet() { return this.isConnected && this.#isSheet ? this.#sheet : null; }

  [CONNECTED]() {
    const href = readAttribute(this, 'href');
    const request = `${this.#isSheet} ${href}`;
    sheetsChanged();
    if (!href || request === this.#href) return;
    this.#href = request;
    // Bundlers wait for a hint to load, and pages turn one into a sheet when it has.
    if (/preload|prefetch/i.test(this.rel)) queueLoad(() => fire(this, 'load'));
    if (!this.#isSheet) return;
    const source = fetchSheet(href, baseUrl(), siteOf(href));
    this.#sheet = source ? new CSSStyleSheet({}, source, this) : null;
    this.#sheet?.[TEXTS]();
    queueLoad(() => fire(this, source ? 'load' : 'error'));
  }
}

mixin({
  get styleSheets() { return Object.assign(documentSheets(), { item(index) { return this[index] ?? null; } }); },
  get adoptedStyleSheets() { return adopted; },
  set adoptedStyleSheets(sheets) { adopted.splice(0, Infinity, ...sheets); },
}, Document.prototype);
reflect(HTMLStyleElement, { text: 'type media' });
reflect(HTMLLinkElement, { url: 'href', text: 'rel type media as crossOrigin integrity referrerPolicy fetchPriority hreflang', flag: 'disabled' });
defineElements({ HTMLStyleElement: [HTMLStyleElement, 'style'], HTMLLinkElement: [HTMLLinkElement, 'link'] });
