// Forms and labels; and dialogs, details and popovers, which open and close.
import { mixin } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { queueLoad } from '../core/tasks.js';
import { readAttribute, reflect, writeAttribute } from '../dom/element.js';
import { SubmitEvent, ToggleEvent } from '../dom/event-kinds.js';
import { fire } from '../dom/events.js';
import { HTMLCollection, addIndexing, staticList } from '../dom/lists.js';
import { quoted } from '../dom/node.js';
import { ATTRIBUTE_CHANGED, CONNECTED, classes, page, setState } from '../dom/tree.js';
import { ACTIVATE, FOCUSABLE, HTMLElement, canFocus, click, defineElements, moveFocus } from './element.js';

/** Called on each control of a form that is reset. */
export const RESET = Symbol('reset');
const CONTROLS = 'button, fieldset, input, output, select, textarea';
const LABELLED = 'button, input:not([type=hidden i]), meter, output, progress, select, textarea';

/** @param {Element[]} elements Those of one name. @returns {Element | NodeList} The one, or a list whose `value` is that of the checked. */
function oneOrGroup(elements) {
  return elements.length < 2 ? elements[0] : Object.defineProperty(staticList(elements), 'value', {
    get: () => elements.find((radio) => radio.checked)?.value ?? '',
    set(value) { for (const radio of elements) if (radio.value === String(value)) radio.checked = true; },
  });
}

/** @param {Node | null} owner Gains `element` as a property, as in `document.settings.speed`. @param {Element} element */
export function nameOn(owner, element) {
  for (const name of [readAttribute(element, 'name'), owner !== page.document && element.id]) {
    // A form's controls hide its own members, but the shim needs those.
    if (!owner || !name || (name in owner && !/^(name|action|method|target|title|length)$/.test(name))) continue;
    const find = () => oneOrGroup([...owner.querySelectorAll(`[name=${quoted(name)}], [id=${quoted(name)}]`)]);
    Object.defineProperty(owner, name, { configurable: true, get: find, set(value) { Object.defineProperty(owner, name, { value, writable: true }); } });
  }
}

/** @param {Element} element A form or an image, whose name is a property of the document and a global. */
export function nameInPage(element) {
  nameOn(page.document, element);
  if (element.hasAttribute('name')) page.name(readAttribute(element, 'name'));
}

/** @param {HTMLFormElement} form @returns {Element[]} */
export const controlsOf = (form) => [...(form.hasAttribute('id') && form.isConnected ? page.document : form).querySelectorAll(CONTROLS)].filter((control) => control.form === form);

/** @param {HTMLFormElement} form @param {Element | null} [submitter] */
function send(form, submitter) {
  const setting = (name) => submitter?.getAttribute(`form${name}`) ?? readAttribute(form, name) ?? '';
  if (setting('method').toLowerCase() === 'dialog') form.closest('dialog')?.close(submitter?.value);
  else if (!/^\s*javascript:/i.test(setting('action'))) lacks('navigation', 'submitting a form', 'the page stays');
}

class HTMLFormElement extends HTMLElement {
  [CONNECTED]() { nameInPage(this); }
  get length() { return controlsOf(this).length; }
  checkValidity() { return !controlsOf(this).map((control) => control.checkValidity()).includes(false); }
  reportValidity() { return this.checkValidity(); }
  submit() { send(this); }
  reset() { if (fire(this, 'reset', { bubbles: true, cancelable: true })) for (const control of controlsOf(this)) control[RESET]?.(); }
  [Symbol.iterator]() { return controlsOf(this).values(); }

  get elements() {
    const controls = controlsOf(this);
    const list = staticList(controls, HTMLCollection);
    for (const name of controls.flatMap((control) => [control.id, control.name])) {
      if (name && !(name in list)) Object.defineProperty(list, name, { value: oneOrGroup(controls.filter((control) => control.id === name || control.name === name)) });
    }
    return list;
  }

  requestSubmit(submitter = null) {
    const isValid = this.noValidate || submitter?.hasAttribute('formnovalidate') || this.checkValidity();
    if (this.isConnected && isValid && fire(this, 'submit', { bubbles: true, cancelable: true, submitter }, SubmitEvent)) send(this, submitter);
  }
}
addIndexing(HTMLFormElement, (form, index) => controlsOf(form)[index]);
reflect(HTMLFormElement, { text: 'name rel method target enctype autocomplete', url: 'action', flag: 'noValidate' });

/** @param {HTMLFormElement} form @param {Element} [submitter] @returns {Array<[string, string]>} What it would send. */
export const entriesOf = (form, submitter) => controlsOf(form).flatMap((control) => {
  const isLeftOut = /^(checkbox|radio)$/.test(control.type) ? !control.checked : /^(submit|reset|button|image)$/.test(control.type) && control !== submitter;
  if (!control.name || isLeftOut || control.matches(':disabled, fieldset, output')) return [];
  return Array.from(control.selectedOptions ?? [control], ({ value }) => [control.name, value]);
});

class HTMLLabelElement extends HTMLElement {
  get control() { return this.hasAttribute('for') ? page.document.getElementById(this.htmlFor) : this.querySelector(LABELLED); }
  get form() { return this.control?.form ?? null; }

  [ACTIVATE]({ target, isTrusted }) {
    const { control } = this;
    if (!control || control.contains(target)) return;
    control.focus();
    click(control, { isTrusted });
  }
}
reflect(HTMLLabelElement, { text: 'htmlFor' });

/** @param {Element} element @param {boolean} isOpen */
function announceToggle(element, isOpen) {
  const [oldState, newState] = isOpen ? ['closed', 'open'] : ['open', 'closed'];
  queueLoad(() => fire(element, 'toggle', { oldState, newState }, ToggleEvent));
}

class HTMLDialogElement extends HTMLElement {
  #opener = null;
  returnValue = '';

  show() {
    if (this.open) return;
    [this.open, this.#opener] = [true, page.focused];
    moveFocus([...this.querySelectorAll('[autofocus]'), ...this.querySelectorAll(FOCUSABLE)].find(canFocus) ?? this);
  }

  showModal() {
    if (!this.open) setState(this, 'modal', true);
    this.show();
  }

  close(returnValue = this.returnValue) {
    if (!this.open) return;
    [this.open, this.returnValue] = [false, String(returnValue)];
    setState(this, 'modal', false);
    moveFocus(this.#opener);
    queueLoad(() => fire(this, 'close'));
  }

  requestClose(returnValue) { if (this.open && fire(this, 'cancel', { cancelable: true })) this.close(returnValue); }
}

class HTMLDetailsElement extends HTMLElement {
  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'open') announceToggle(this, value !== null);
  }
}
for (const Class of [HTMLDialogElement, HTMLDetailsElement]) reflect(Class, { flag: 'open' });

classes.set('summary', class extends HTMLElement {
  [ACTIVATE]() { if (this.parentElement instanceof HTMLDetailsElement) this.parentElement.toggleAttribute('open'); }
});

/** @param {Element} button Opens or closes the popover that it names, if it names one. */
export function togglePopoverOf(button) {
  const popover = page.document.getElementById(readAttribute(button, 'popovertarget') ?? '');
  popover?.togglePopover({ show: true, hide: false }[readAttribute(button, 'popovertargetaction')]);
}

mixin({
  get popover() { return readAttribute(this, 'popover')?.replace(/^$/, 'auto') ?? null; },
  set popover(kind) { writeAttribute(this, 'popover', kind); },
  showPopover() { this.togglePopover(true); },
  hidePopover() { this.togglePopover(false); },

  togglePopover(force = !this.matches(':popover-open')) {
    if (Boolean(force) !== this.matches(':popover-open')) announceToggle(this, force);
    setState(this, 'popover-open', Boolean(force));
    return Boolean(force);
  },
}, HTMLElement.prototype);

defineElements({
  HTMLFormElement: [HTMLFormElement, 'form'],
  HTMLLabelElement: [HTMLLabelElement, 'label'],
  HTMLDialogElement: [HTMLDialogElement, 'dialog'],
  HTMLDetailsElement: [HTMLDetailsElement, 'details'],
});
