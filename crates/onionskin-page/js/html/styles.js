// `<style>` and `<link rel="stylesheet">`.
import { host } from '../core/host.js';
import { queueLoad } from '../core/tasks.js';
import { SHEET, fetchSheet, parseSheet } from '../css/sheets.js';
import { readAttribute, reflect } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED, touch } from '../dom/tree.js';
import { baseUrl, siteOf } from '../web/resources.js';
import { HTMLElement, defineElements } from './element.js';

/** What the two share: the rules that a script inserts, after their own. */
class SheetOwner extends HTMLElement {
  #inserted = [];

  [SHEET]() { return this.#inserted.flatMap((rule) => rule.rules); }

  get sheet() {
    const cssRules = this.#inserted;
    return {
      cssRules,
      insertRule(cssText, index = 0) {
        cssRules.splice(index, 0, { cssText, rules: parseSheet(cssText, baseUrl(), host.site()) });
        touch();
        return index;
      },
      deleteRule(index) {
        cssRules.splice(index, 1);
        touch();
      },
    };
  }
}

class HTMLStyleElement extends SheetOwner {
  #text;
  #rules;

  // Reading the sheet starts its fonts loading; its text may arrive just after the element.
  [CONNECTED]() {
    this[SHEET]();
    queueLoad(() => this[SHEET]());
  }

  [SHEET]() {
    const text = this.textContent;
    if (text !== this.#text) [this.#text, this.#rules] = [text, parseSheet(text, baseUrl(), host.siteInPage(text.trim(), false))];
    return [...this.#rules, ...super[SHEET]()];
  }
}

class HTMLLinkElement extends SheetOwner {
  #href;
  #rules = [];

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (this.isConnected) this[CONNECTED]();
  }

  [CONNECTED]() {
    const href = readAttribute(this, 'href');
    if (!href || href === this.#href || this.rel.trim().toLowerCase() !== 'stylesheet') return;
    const rules = fetchSheet(href, baseUrl(), siteOf(href));
    [this.#href, this.#rules] = [href, rules ?? []];
    touch();
    queueLoad(() => fire(this, rules ? 'load' : 'error'));
  }

  [SHEET]() { return [...this.#rules, ...super[SHEET]()]; }
}

reflect(HTMLStyleElement, { text: 'type media' });
reflect(HTMLLinkElement, { url: 'href', text: 'rel type media as' });
defineElements({ HTMLStyleElement: [HTMLStyleElement, 'style'], HTMLLinkElement: [HTMLLinkElement, 'link'] });
