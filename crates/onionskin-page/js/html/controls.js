// Form controls, links, and the other elements that games read settings from or test for.
import { expose, host, mixin, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { queueLoad } from '../core/tasks.js';
import { readAttribute, reflect } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { liveList } from '../dom/lists.js';
import { CONNECTED, FRAGMENT, ID, page, wrap } from '../dom/tree.js';
import { urlMembers } from '../web/url.js';
import { ACTIVATE, HTMLElement, defineElements } from './element.js';

/** @param {object | null} owner Gains `element` as a property, as in `document.settings.speed`. @param {Element} element */
function nameOn(owner, element) {
  const name = readAttribute(element, 'name');
  if (owner && name && !(name in owner)) expose({ [name]: element }, owner);
}

class Control extends HTMLElement {
  #value;

  [CONNECTED]() {
    super[CONNECTED]();
    nameOn(this.form, this);
  }

  get defaultValue() { return readAttribute(this, 'value') ?? ''; }
  get value() { return this.#value ?? this.defaultValue; }
  set value(value) { this.#value = value === null ? '' : String(value); }
  get form() { return this.closest('form'); }
  select() {}
}
reflect(Control, { text: 'name placeholder min max step', flag: 'disabled readOnly required multiple' });

class HTMLInputElement extends Control {
  #checked;

  get type() { return readAttribute(this, 'type')?.toLowerCase() ?? 'text'; }
  set type(type) { this.setAttribute('type', type); }
  get valueAsNumber() { return parseFloat(this.value); }
  get checked() { return this.#checked ?? this.hasAttribute('checked'); }

  get defaultValue() {
    const middle = (Number(this.min || 0) + Number(this.max || 100)) / 2;
    return readAttribute(this, 'value') ?? { checkbox: 'on', radio: 'on', color: '#000000', range: String(middle) }[this.type] ?? '';
  }

  set checked(checked) {
    if (checked && this.type === 'radio' && this.name) for (const other of page.document.getElementsByName(this.name)) other.checked = false;
    this.#checked = Boolean(checked);
  }

  [ACTIVATE]() {
    if (this.type !== 'checkbox' && this.type !== 'radio') return;
    this.checked = this.type === 'radio' || !this.checked;
    for (const type of ['input', 'change']) fire(this, type, { bubbles: true });
  }
}

class HTMLTextAreaElement extends Control {
  get defaultValue() { return this.textContent; }
}

class HTMLOptionElement extends Control {
  get defaultValue() { return readAttribute(this, 'value') ?? this.text; }
  get text() { return this.textContent.trim(); }
  set text(text) { this.textContent = text; }
  get index() { return [...(this.closest('select')?.options ?? [this])].indexOf(this); }
  get selected() { return this.closest('select')?.selectedIndex === this.index; }
  set selected(selected) { if (selected && this.closest('select')) this.closest('select').selectedIndex = this.index; }
}

class HTMLSelectElement extends Control {
  #index;

  get options() { return this.getElementsByTagName('option'); }
  get length() { return this.options.length; }
  get selectedIndex() { return this.#index ?? Math.max(0, [...this.options].findLastIndex((option) => option.hasAttribute('selected'))); }
  set selectedIndex(index) { this.#index = Number(index); }
  get value() { return this.options[this.selectedIndex]?.value ?? ''; }
  set value(value) { this.#index = [...this.options].findIndex((option) => option.value === String(value)); }
  add(option) { this.appendChild(option); }
}

class HTMLFormElement extends HTMLElement {
  [CONNECTED]() { nameOn(page.document, this); }
  get elements() { return liveList(() => host.select(this[ID], 'input, select, textarea, button', Infinity)); }
  reset() {}
  submit() { lacks('navigation', 'submitting a form', 'the page stays'); }
}

/** @param {Element} parent @param {string} tag @param {number} index @returns {Element} A new child there; -1 is the end. */
const insertChild = (parent, tag, index) => parent.insertBefore(page.document.createElement(tag), parent.children[index]);

class HTMLTableElement extends HTMLElement {
  get rows() { return this.getElementsByTagName('tr'); }
  insertRow(index = -1) { return insertChild(this.querySelector('tbody') ?? this, 'tr', index); }
  deleteRow(index) { [...this.rows].at(index).remove(); }
}

class HTMLTableRowElement extends HTMLElement {
  get cells() { return this.children; }
  insertCell(index = -1) { return insertChild(this, 'td', index); }
}

class HTMLAnchorElement extends HTMLElement {
  [ACTIVATE]() {
    const href = readAttribute(this, 'href');
    const [, script] = /^\s*javascript:(.*)/is.exec(href) ?? [];
    if (script) host.runScript(script, host.siteInPage(script, false));
    else if (this.hasAttribute('download')) lacks(undefined, 'downloading a file', 'nothing is written');
    else window.location.assign(href);
  }
}
reflect(HTMLAnchorElement, { url: 'href', text: 'target download rel' });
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
reflect(HTMLIFrameElement, { url: 'src', text: 'name width height' });

class HTMLTemplateElement extends HTMLElement {
  #content;

  get content() { return (this.#content ??= wrap(host.templateContent(this[ID]) ?? host.createNode(FRAGMENT, ''))); }
  set innerHTML(html) { this.#content = wrap(host.parseFragment(html)); }
  get innerHTML() { return host.markup(this.content[ID], false); }
}

class HTMLBaseElement extends HTMLElement {
  [CONNECTED]() { page.base ??= this.href || undefined; }
}
reflect(HTMLBaseElement, { url: 'href' });

/** @param {string} names Its attributes. @returns {Function} The class of an element with no behaviour. */
function plain(names) {
  const Class = class extends HTMLElement {};
  reflect(Class, { text: names });
  return Class;
}

function Option(text = '', value = text) {
  return Object.assign(page.document.createElement('option'), { text, value });
}

reflect(HTMLFormElement, { text: 'name' });
expose({ Option });
defineElements({
  HTMLInputElement: [HTMLInputElement, 'input'],
  HTMLTextAreaElement: [HTMLTextAreaElement, 'textarea'],
  HTMLOptionElement: [HTMLOptionElement, 'option'],
  HTMLSelectElement: [HTMLSelectElement, 'select'],
  HTMLButtonElement: [class extends Control {}, 'button'],
  HTMLFormElement: [HTMLFormElement, 'form'],
  HTMLAnchorElement: [HTMLAnchorElement, 'a'],
  HTMLTableElement: [HTMLTableElement, 'table tbody thead'],
  HTMLTableRowElement: [HTMLTableRowElement, 'tr'],
  HTMLIFrameElement: [HTMLIFrameElement, 'iframe'],
  HTMLTemplateElement: [HTMLTemplateElement, 'template'],
  HTMLBaseElement: [HTMLBaseElement, 'base'],
  HTMLMetaElement: [plain('name content'), 'meta'],
  HTMLLabelElement: [plain('htmlFor'), 'label'],
  HTMLSourceElement: [plain('src type'), 'source'],
  HTMLDivElement: [plain('align'), 'div'],
  HTMLParagraphElement: [plain('align'), 'p'],
  HTMLSpanElement: [class extends HTMLElement {}, 'span'],
  HTMLHeadElement: [class extends HTMLElement {}, 'head'],
  HTMLHtmlElement: [class extends HTMLElement {}, 'html'],
  SVGElement: [class extends HTMLElement {}, 'svg'],
});
