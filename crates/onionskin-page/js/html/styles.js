// `<style>` and `<link rel="stylesheet">`.
import { host } from '../core/host.js';
import { queueLoad } from '../core/tasks.js';
import { SHEET, fetchSheet, parseSheet } from '../css/sheets.js';
import { readAttribute, reflect } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED, touch } from '../dom/tree.js';
import { baseUrl, siteOf } from '../web/resources.js';
import { HTMLElement, defineElements } from './element.js';

class HTMLStyleElement extends HTMLElement {
  #text;
  #rules;
  #inserted = [];

  // Reading the sheet starts its fonts loading; its text may arrive just after the element.
  [CONNECTED]() {
    this[SHEET]();
    queueLoad(() => this[SHEET]());
  }

  [SHEET]() {
    const text = [this.textContent, ...this.#inserted].join('\n');
    if (text !== this.#text) [this.#text, this.#rules] = [text, parseSheet(text, baseUrl(), host.siteInPage(text.trim(), false))];
    return this.#rules;
  }

  get sheet() {
    const edit = (...change) => {
      this.#inserted.splice(...change);
      touch();
      return change[0];
    };
    return {
      cssRules: this.#inserted.map((cssText) => ({ cssText })),
      insertRule: (rule, index = 0) => edit(index, 0, rule),
      deleteRule: (index) => edit(index, 1),
    };
  }
}

class HTMLLinkElement extends HTMLElement {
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

  [SHEET]() { return this.#rules; }
}

reflect(HTMLStyleElement, { text: 'type media' });
reflect(HTMLLinkElement, { url: 'href', text: 'rel type media as' });
defineElements({ HTMLStyleElement: [HTMLStyleElement, 'style'], HTMLLinkElement: [HTMLLinkElement, 'link'] });
