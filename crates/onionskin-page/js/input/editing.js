// What keys and the pointer do to the element that has them, when the page has not cancelled them.
import { flag } from '../core/notices.js';
import { EXTENT, START, describe, measure } from '../css/values.js';
import { InputEvent } from '../dom/event-kinds.js';
import { fire } from '../dom/events.js';
import { page } from '../dom/tree.js';
import { FOCUSABLE, canFocus, click, moveFocus } from '../html/element.js';
import { COMMIT, ENTER, GROUP, TYPED, announceChange } from '../html/fields.js';
import { controlsOf } from '../html/forms.js';
import { unlockPointer } from './locks.js';

const STEPS = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 };

const isInput = (element, types) => element.localName === 'input' && types.includes(element.type);
const takesText = (element) => element.localName === 'textarea' || isInput(element, ['text', 'search', 'tel', 'url', 'email', 'password', 'number']);
const isButton = (element) => ['button', 'summary'].includes(element.localName) || isInput(element, ['button', 'submit', 'reset', 'image']);

/**
 * @param {HTMLInputElement} field
 * @param {string} inputType
 * @param {string | null} data
 * @param {number[]} span What it replaces.
 */
function edit(field, inputType, data, [start, end] = [field.selectionStart, field.selectionEnd]) {
  const [old, text] = [field[TYPED](), data ?? (inputType === 'insertLineBreak' ? '\n' : '')];
  const details = { bubbles: true, composed: true, inputType, data };
  if (field.readOnly || !fire(field, 'beforeinput', { ...details, cancelable: true }, InputEvent)) return;
  const value = old.slice(0, start) + text + old.slice(end);
  const isRefused = text && ((field.maxLength >= 0 && value.length > field.maxLength) || (field.type === 'number' && !/[\d.eE+-]/.test(text)));
  if (isRefused || (!text && start === end)) return;
  field[ENTER](value);
  field.setSelectionRange(start + text.length, start + text.length);
  fire(field, 'input', details, InputEvent);
}

/** @param {Element} target @param {string} text */
export function insertText(target, text) {
  if (takesText(target)) edit(target, 'insertText', text);
  else if (target.isContentEditable || isInput(target, ['date', 'time', 'month', 'week', 'datetime-local'])) {
    flag('input', `typing into ${describe(target)} is not supported; only text fields and text areas are edited`);
  }
}

/** @param {HTMLInputElement} field @param {string} key @param {{ctrlKey: boolean, shiftKey: boolean}} modifiers */
function moveOrDelete(field, key, { ctrlKey, shiftKey }) {
  const [text, start, end] = [field[TYPED](), field.selectionStart, field.selectionEnd];
  const before = start < end ? start : start - ([...text.slice(0, start)].at(-1)?.length ?? 0);
  const after = start < end ? end : end + ([...text.slice(end)][0]?.length ?? 0);
  const caret = { ArrowLeft: before, ArrowRight: after, Home: 0, End: text.length }[key];
  if (key === 'Backspace') edit(field, 'deleteContentBackward', null, [before, end]);
  else if (key === 'Delete') edit(field, 'deleteContentForward', null, [start, after]);
  else if (ctrlKey && key === 'a') field.select();
  else if (caret !== undefined) field.setSelectionRange(shiftKey ? Math.min(start, caret) : caret, shiftKey ? Math.max(end, caret) : caret);
}

/** @param {HTMLInputElement} input @param {number} value */
function slideTo(input, value) {
  const [typed, old] = [input[TYPED](), input.value];
  input[ENTER](String(Number(value.toPrecision(15))));
  if (input.value === old) input[ENTER](typed);
  else fire(input, 'input', { bubbles: true });
}

/** @param {boolean} backwards */
function tab(backwards) {
  const scope = page.document.querySelector('dialog:modal') ?? page.document;
  const all = [...scope.querySelectorAll(FOCUSABLE)].filter((element) => element === page.focused || (element.tabIndex >= 0 && canFocus(element)));
  const rank = ({ tabIndex }) => (tabIndex > 0 ? tabIndex : Number.MAX_SAFE_INTEGER);
  const order = all.sort((a, b) => rank(a) - rank(b));
  if (backwards) order.reverse();
  const next = order[order.indexOf(page.focused) + 1] ?? null;
  moveFocus(next);
  if (next?.localName === 'input' && takesText(next)) next.select();
}

/**
 * @param {Element} target
 * @param {string} key
 * @param {{ctrlKey: boolean, shiftKey: boolean}} modifiers
 */
export function afterKeyDown(target, key, modifiers) {
  const step = STEPS[key];
  if (key === 'Tab') tab(modifiers.shiftKey);
  else if (key === 'Escape') {
    unlockPointer();
    [...page.document.querySelectorAll('dialog:modal')].at(-1)?.requestClose();
  } else if (step && (isInput(target, ['range']) || (isInput(target, ['number']) && /Up|Down/.test(key)))) {
    slideTo(target, Number(target.value) + (/Up|Right/.test(key) ? 1 : -1) * (parseFloat(target.step) || 1));
    target[COMMIT]();
  } else if (takesText(target)) moveOrDelete(target, key, modifiers);
  else if (step && isInput(target, ['radio'])) {
    const next = target[GROUP].at((target[GROUP].indexOf(target) + step) % target[GROUP].length);
    moveFocus(next);
    click(next, { isTrusted: true });
  } else if (step && target.localName === 'select' && target.options[target.selectedIndex + step]) {
    target[ENTER](target.selectedIndex + step);
    announceChange(target);
  }
}

/** @param {Element} target @param {string} key */
export function afterKeyPress(target, key) {
  if (key !== 'Enter') return insertText(target, key);
  if (target.localName === 'textarea') return edit(target, 'insertLineBreak', null);
  if (isButton(target) || target.localName === 'a') return click(target, { isTrusted: true });
  if (target.localName !== 'input') return;
  target[COMMIT]();
  const controls = target.form ? controlsOf(target.form) : [];
  const submitter = controls.find(({ type }) => type === 'submit' || type === 'image');
  if (submitter) click(submitter, { isTrusted: true });
  else if (controls.filter((control) => control.localName === 'input' && takesText(control)).length === 1) target.form.requestSubmit();
}

/** @param {Element} target @param {string} key */
export function afterKeyUp(target, key) {
  if (key === ' ' && (isButton(target) || isInput(target, ['checkbox', 'radio']))) click(target, { isTrusted: true });
}

/**
 * The main button has gone down on `target`, or is being dragged from it.
 * @param {Element} target
 * @param {number} x In the window.
 */
export function dragOn(target, x) {
  const THUMB = 16;
  if (!isInput(target, ['range']) || target.disabled) return;
  const [least, most] = [Number(target.min || 0), Number(target.max || 100)];
  slideTo(target, least + ((most - least) * (x - measure(target, START, 0) - THUMB / 2)) / (measure(target, EXTENT, 0) - THUMB));
}

/** @param {Element} target What the main button has gone down on. @param {number} x */
export function afterPress(target, x) {
  moveFocus(target.closest(FOCUSABLE));
  if (takesText(target)) target.setSelectionRange(Infinity, Infinity);
  else if (target.localName === 'select') flag('input', `the list of ${describe(target)} does not open; choose from it with ArrowDown and ArrowUp`, '');
  else if (isInput(target, ['file', 'color'])) flag('input', `the chooser of ${describe(target)} does not open`, '');
  else dragOn(target, x);
}

/** @param {Element} target What the main button went down on, now that it is up. */
export function afterRelease(target) {
  if (isInput(target, ['range'])) target[COMMIT]();
}
