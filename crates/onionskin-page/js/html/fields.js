// Form controls: their values, their checks, and what a click on one does.
import { expose, mixin } from '../core/host.js';
import { queueLoad } from '../core/tasks.js';
import { readAttribute, reflect, writeAttribute } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { addIndexing, staticList } from '../dom/lists.js';
import { COPIED, quoted } from '../dom/node.js';
import { ATTRIBUTE_CHANGED, CHILDREN_CHANGED, CONNECTED, page, setState } from '../dom/tree.js';
import { ACTIVATE, BLURRED, HTMLElement, WILL_ACTIVATE, defineElements } from './element.js';
import { RESET, nameOn, togglePopoverOf } from './forms.js';

/** Called on a control with a value that the player has given it. The page may replace `value`; not this. */
export const ENTER = Symbol('enter');
/** Called on a control for its value as typed, before any tidying. */
export const TYPED = Symbol('typed');
/** Called on a control when the player has finished with it, to send `change` if there was one. */
export const COMMIT = BLURRED;
/** The radio buttons of which only one can be checked; for any other input, itself. */
export const GROUP = Symbol('group');
const CHECK = Symbol('check');
const INPUT_TYPES = /^(hidden|search|tel|url|email|password|date|month|week|time|datetime-local|number|range|color|checkbox|radio|file|submit|image|reset|button)$/;

/** @param {Element} control */
export function announceChange(control) {
  for (const type of ['input', 'change']) fire(control, type, { bubbles: true });
}

/** @param {Element} element @returns {HTMLFormElement | null} */
const formOf = (element) => (element.hasAttribute('form') ? page.document.getElementById(readAttribute(element, 'form')) : element.closest('form'));

class Control extends HTMLElement {
  #complaint = '';

  [CONNECTED]() {
    super[CONNECTED]();
    nameOn(this.form, this);
  }

  get form() { return formOf(this); }
  get labels() { return staticList([...page.document.querySelectorAll('label')].filter((label) => label.control === this)); }
  get willValidate() { return !this.matches(':disabled, [readonly]') && !/^(hidden|button|reset)$/.test(this.type); }
  get validationMessage() { return this.#complaint || (this.validity.valid ? '' : 'Please enter a valid value.'); }
  setCustomValidity(message) { this.#complaint = String(message); }
  reportValidity() { return this.checkValidity(); }

  get validity() {
    const { value, type } = this;
    const number = /^(number|range)$/.test(type) ? parseFloat(value) : NaN;
    const steps = (number - (parseFloat(this.min) || 0)) / (this.step === 'any' ? NaN : parseFloat(this.step) || 1);
    const faults = {
      customError: this.#complaint !== '',
      valueMissing: Boolean(this.required) && (/^(checkbox|radio)$/.test(type) ? !this[GROUP].some((box) => box.checked) : !value),
      typeMismatch: Boolean(value) && ((type === 'email' && !/^[^@\s]+@[^@\s]+$/.test(value)) || (type === 'url' && !URL.canParse(value))),
      patternMismatch: Boolean(value && this.pattern) && !new RegExp(`^(?:${this.pattern})$`, 'u').test(value),
      tooShort: Boolean(value) && value.length < this.minLength,
      tooLong: false,
      badInput: false,
      rangeUnderflow: number < parseFloat(this.min),
      rangeOverflow: number > parseFloat(this.max),
      stepMismatch: Math.abs(steps - Math.round(steps)) > 1e-7,
    };
    return { ...faults, valid: !Object.values(faults).includes(true) };
  }

  checkValidity() {
    if (!this.willValidate || this.validity.valid) return true;
    fire(this, 'invalid', { cancelable: true });
    return false;
  }
}
reflect(Control, { text: 'name autocomplete', flag: 'disabled required' });

class Field extends Control {
  #value;
  /** Its value when the player last finished with it; undefined until they change it. */
  #committed;
  selectionStart = 0;
  selectionEnd = 0;
  selectionDirection = 'forward';

  [TYPED]() { return this.#value ?? this.defaultValue; }
  [COPIED](original) { this.#value = original.#value; }

  [CONNECTED]() {
    super[CONNECTED]();
    this.#store(this.#value);
  }

  [RESET]() { this.#store(undefined); }

  [ENTER](value) {
    this.#committed ??= this[TYPED]();
    this.#store(value);
  }

  [COMMIT]() {
    const hasChanged = this.#committed !== undefined && this.#committed !== this[TYPED]();
    this.#committed = undefined;
    if (hasChanged) fire(this, 'change', { bubbles: true });
  }

  /** @param {string | undefined} value */
  #store(value) {
    this.#value = value;
    setState(this, 'filled', this[TYPED]() !== '');
  }

  get value() { return this[TYPED](); }
  select() { this.setSelectionRange(0, Infinity); }

  set value(value) {
    const old = this[TYPED]();
    this.#store(value === null ? '' : String(value));
    if (old !== this.#value) this.setSelectionRange(Infinity, Infinity);
  }

  setSelectionRange(start, end) {
    this.selectionEnd = Math.min(end, this[TYPED]().length);
    this.selectionStart = Math.min(start, this.selectionEnd);
  }

  setRangeText(text, start = this.selectionStart, end = this.selectionEnd) {
    this.#store(this[TYPED]().slice(0, start) + text + this[TYPED]().slice(end));
    this.setSelectionRange(start + text.length, start + text.length);
  }
}
reflect(Field, { text: 'placeholder', flag: 'readOnly', numbers: { maxLength: -1, minLength: -1 } });

/** @param {HTMLInputElement | HTMLButtonElement} button */
function press(button) {
  if (button.form && /^(submit|image)$/.test(button.type)) button.form.requestSubmit(button);
  else if (button.form && button.type === 'reset') button.form.reset();
  else togglePopoverOf(button);
}

const { get: fieldValue, set: setFieldValue } = Object.getOwnPropertyDescriptor(Field.prototype, 'value');

class HTMLInputElement extends Field {
  #checked;
  indeterminate = false;

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'checked') this[CHECK](this.#checked);
  }

  [COPIED](original) {
    super[COPIED](original);
    this[CHECK](original.#checked);
  }

  [RESET]() {
    super[RESET]();
    this[CHECK](undefined);
  }

  /** @param {boolean | undefined} checked With undefined, its attribute decides. */
  [CHECK](checked) {
    this.#checked = checked;
    setState(this, 'checked', this.#isChecked);
    if (this.#isChecked) for (const other of this[GROUP]) if (other !== this && other.#isChecked) other[CHECK](false);
  }

  get #isChecked() { return this.#checked ?? this.defaultChecked; }

  /** @returns {HTMLInputElement[]} */
  get [GROUP]() {
    if (this.type !== 'radio' || !this.name) return [this];
    return [...this.getRootNode().querySelectorAll?.(`input[type=radio i][name=${quoted(this.name)}]`) ?? []].filter((other) => other.form === this.form);
  }

  get type() { return INPUT_TYPES.exec(readAttribute(this, 'type')?.toLowerCase())?.[0] ?? 'text'; }
  set type(type) { writeAttribute(this, 'type', String(type)); }
  get checked() { return this.#isChecked; }
  set checked(checked) { this[CHECK](Boolean(checked)); }
  get files() { return this.type === 'file' ? staticList([]) : null; }
  get list() { return page.document.getElementById(readAttribute(this, 'list') ?? ''); }
  get valueAsNumber() { return parseFloat(this.value); }
  set valueAsNumber(number) { this.value = number; }
  stepUp(count = 1) { this.value = this.#fitted((parseFloat(this.value) || 0) + count * (parseFloat(this.step) || 1)); }
  stepDown(count = 1) { this.stepUp(-count); }

  /** @param {number} number @returns {string} The nearest value within its limits that is on a step. */
  #fitted(number) {
    const isRange = this.type === 'range';
    const or = (text, otherwise) => (Number.isNaN(parseFloat(text)) ? otherwise : parseFloat(text));
    const least = or(this.min, isRange ? 0 : -Infinity);
    const most = Math.max(least, or(this.max, isRange ? 100 : Infinity));
    const within = Math.min(most, Math.max(least, Number.isNaN(number) ? (least + most) / 2 : number));
    if (this.step === 'any') return String(within);
    const [step, base] = [parseFloat(this.step) || 1, or(this.min, or(this.defaultValue, 0))];
    const tidy = (value) => Number(value.toPrecision(15));
    const stepped = tidy(base + Math.round(tidy((within - base) / step)) * step);
    return String(stepped > most ? tidy(stepped - step) : stepped);
  }

  get value() {
    const typed = fieldValue.call(this);
    switch (this.type) {
      case 'checkbox':
      case 'radio': return readAttribute(this, 'value') ?? 'on';
      case 'range': return this.#fitted(parseFloat(typed));
      case 'number': return Number.isFinite(Number(typed)) ? typed : '';
      case 'color': return /^#[\da-f]{6}$/i.test(typed) ? typed.toLowerCase() : '#000000';
      default: return typed.replace(/[\r\n]/g, '');
    }
  }

  set value(value) {
    if (/^(checkbox|radio|hidden|button|submit|reset|image)$/.test(this.type)) this.defaultValue = value;
    else setFieldValue.call(this, value);
  }

  [WILL_ACTIVATE]() {
    if (this.type !== 'checkbox' && (this.type !== 'radio' || this.#isChecked)) return undefined;
    const [was, previous] = [this.#isChecked, this[GROUP].find((other) => other.#isChecked)];
    this[CHECK](!was);
    return () => (previous ?? this)[CHECK](Boolean(previous));
  }

  [ACTIVATE](event, hasChanged) {
    if (hasChanged) announceChange(this);
    else press(this);
  }
}
reflect(HTMLInputElement, { text: 'defaultValue min max step pattern accept alt', flag: 'defaultChecked multiple', url: 'src', numbers: { size: 20 } });

class HTMLTextAreaElement extends Field {
  get type() { return 'textarea'; }
  get defaultValue() { return this.textContent; }
  set defaultValue(text) { this.textContent = text; }
  get textLength() { return this.value.length; }
}
// React watches `value` through the element's own class.
Object.defineProperty(HTMLTextAreaElement.prototype, 'value', { get: fieldValue, set: setFieldValue, configurable: true });
reflect(HTMLTextAreaElement, { text: 'wrap', numbers: { rows: 2, cols: 20 } });

class HTMLButtonElement extends Control {
  get type() { return /^(button|reset)$/.exec(readAttribute(this, 'type')?.toLowerCase())?.[0] ?? 'submit'; }
  set type(type) { writeAttribute(this, 'type', String(type)); }
  [ACTIVATE]() { press(this); }
}
reflect(HTMLButtonElement, { text: 'value' });
for (const Class of [HTMLInputElement, HTMLButtonElement]) reflect(Class, { text: 'formEnctype formMethod formTarget popoverTargetAction', flag: 'formNoValidate', url: 'formAction' });

/** Whether a script or the player has chosen an option; undefined while its attribute decides. */
const CHOSEN = Symbol('chosen');

class HTMLOptionElement extends HTMLElement {
  get #select() { return this.closest('select'); }
  get value() { return readAttribute(this, 'value') ?? this.text; }
  set value(value) { writeAttribute(this, 'value', String(value)); }
  get text() { return this.textContent.trim().replace(/\s+/g, ' '); }
  set text(text) { this.textContent = text; }
  get label() { return readAttribute(this, 'label') ?? this.text; }
  get form() { return this.#select?.form ?? null; }
  get index() { return [...(this.#select?.options ?? [this])].indexOf(this); }
  get selected() { return this.#select ? [...this.#select.selectedOptions].includes(this) : this[CHOSEN] ?? this.defaultSelected; }

  set selected(selected) {
    if (selected && this.#select?.multiple === false) this.#select.selectedIndex = this.index;
    else this[CHOSEN] = Boolean(selected);
  }
}
reflect(HTMLOptionElement, { flag: 'disabled defaultSelected' });

class HTMLSelectElement extends Control {
  /** Whether a script has asked that none be chosen. */
  #isCleared = false;

  [CONNECTED]() {
    super[CONNECTED]();
    queueLoad(() => this.#show());
  }

  [CHILDREN_CHANGED]() { this.#isCleared = false; }
  [ENTER](index) { this.selectedIndex = index; }

  [RESET]() {
    for (const option of this.options) option[CHOSEN] = undefined;
    this.#isCleared = false;
    this.#show();
  }

  #show() {
    const chosen = [...this.selectedOptions];
    for (const option of this.options) setState(option, 'checked', chosen.includes(option));
  }

  get type() { return this.multiple ? 'select-multiple' : 'select-one'; }
  get length() { return this.options.length; }
  set length(length) { while (this.length > length) this.options[this.length - 1].remove(); }
  get selectedIndex() { return this.selectedOptions[0]?.index ?? -1; }
  get value() { return this.selectedOptions[0]?.value ?? ''; }
  set value(value) { this.selectedIndex = [...this.options].findIndex((option) => option.value === String(value)); }
  item(index) { return this.options.item(index); }
  namedItem(name) { return this.options.namedItem(name); }
  add(option, before) { this.insertBefore(option, (typeof before === 'number' ? this.options[before] : before) ?? null); }
  remove(...index) { (index.length > 0 ? this.options[index[0]] : { remove: () => super.remove() })?.remove(); }

  get options() {
    const own = { add: (...args) => this.add(...args), remove: (index) => this.remove(index) };
    return new Proxy(this.getElementsByTagName('option'), {
      get: (list, key) => (key === 'selectedIndex' ? this.selectedIndex : Object.hasOwn(own, key) ? own[key] : list[key]),
      set: (list, key, value) => {
        if (key === 'length' || key === 'selectedIndex') this[key] = value;
        else if (key in list) list[key].replaceWith(...value ? [value] : []);
        else this.add(value);
        return true;
      },
    });
  }

  get selectedOptions() {
    const options = [...this.getElementsByTagName('option')];
    const chosen = options.filter((option) => option[CHOSEN] ?? option.defaultSelected);
    const first = this.#isCleared || this.size > 1 ? undefined : options.find((option) => !option.disabled);
    return staticList(this.multiple ? chosen : [chosen.at(-1) ?? first].filter(Boolean));
  }

  set selectedIndex(index) {
    [...this.options].forEach((option, its) => { option[CHOSEN] = its === Number(index); });
    this.#isCleared = !this.options[index];
    this.#show();
  }
}
addIndexing(HTMLSelectElement, (select, index) => select.item(index));
reflect(HTMLSelectElement, { flag: 'multiple', numbers: { size: 0 } });

class HTMLOutputElement extends Control {
  get type() { return 'output'; }
  get value() { return this.textContent; }
  set value(text) { this.textContent = text; }
}

function Option(text = '', value = undefined, defaultSelected = false, selected = false) {
  return Object.assign(page.document.createElement('option'), { text, defaultSelected, [CHOSEN]: Boolean(selected) }, value === undefined ? {} : { value });
}
Option.prototype = HTMLOptionElement.prototype;

class HTMLFieldSetElement extends Control {}
mixin({ type: 'fieldset', get elements() { return this.querySelectorAll('button, input, select, textarea'); } }, HTMLFieldSetElement.prototype);

expose({ Option });
defineElements({
  HTMLInputElement: [HTMLInputElement, 'input'],
  HTMLTextAreaElement: [HTMLTextAreaElement, 'textarea'],
  HTMLOptionElement: [HTMLOptionElement, 'option'],
  HTMLSelectElement: [HTMLSelectElement, 'select'],
  HTMLButtonElement: [HTMLButtonElement, 'button'],
  HTMLOutputElement: [HTMLOutputElement, 'output'],
  HTMLFieldSetElement: [HTMLFieldSetElement, 'fieldset'],
});
