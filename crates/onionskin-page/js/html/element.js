// `HTMLElement`: style, data attributes, focus, clicks and handlers written as attributes.
import { exposeClasses, host, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { invoke } from '../core/tasks.js';
import { inlineStyleOf, toDashed } from '../css/declarations.js';
import { Document } from '../dom/document.js';
import { Element, readAttribute, reflect, writeAttribute } from '../dom/element.js';
import { PointerEvent } from '../dom/event-kinds.js';
import { defineHandlers, dispatch, fire } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED, ELEMENT, classes, page } from '../dom/tree.js';

/** Called on an element that a click has reached without being cancelled. */
export const ACTIVATE = Symbol('activate');

const WINDOW_EVENTS = 'load error resize scroll focus blur unload beforeunload pageshow pagehide message hashchange popstate online offline storage unhandledrejection';
const OTHER_EVENTS = `click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave wheel mousewheel
  pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel keydown keyup keypress
  change input submit reset select selectstart drag dragstart dragend dragenter dragleave dragover drop abort progress
  loadstart loadeddata loadedmetadata canplay canplaythrough play playing pause ended timeupdate animationend transitionend`;

/**
 * Compiles `onclick="..."` and the like. The element and the document are in scope.
 * @param {HTMLElement} element
 * @param {string} source
 */
function compileHandler(element, source) {
  const site = host.siteInPage(source, false);
  return function handler(event) {
    return host.runScript(`(function (event) { with (document) with (this) { ${source}\n} })`, site).call(element, event);
  };
}

/** @param {HTMLElement} element */
function datasetOf(element) {
  const attribute = (key) => `data-${toDashed(String(key))}`;
  const read = (key) => readAttribute(element, attribute(key)) ?? undefined;
  const write = (key, value) => {
    writeAttribute(element, attribute(key), value);
    return true;
  };
  return new Proxy({}, {
    get: (base, key) => read(key) ?? base[key],
    has: (base, key) => read(key) !== undefined,
    set: (base, key, value) => write(key, String(value)),
    deleteProperty: (base, key) => write(key, null),
    ownKeys: () => element.getAttributeNames().filter((name) => name.startsWith('data-'))
      .map((name) => name.slice('data-'.length).replace(/-([a-z])/g, (dash, letter) => letter.toUpperCase())),
    getOwnPropertyDescriptor: (base, key) => (read(key) === undefined ? undefined : { value: read(key), enumerable: true, configurable: true }),
  });
}

/** @param {HTMLElement | null} element Gets the keyboard; with null, the body does. */
export function moveFocus(element) {
  const previous = page.focused;
  if (element === previous) return;
  page.focused = element;
  if (previous) fire(previous, 'blur');
  if (element) fire(element, 'focus');
}

export const FOCUSABLE = '[tabindex], a[href], button, input, select, textarea';

/**
 * Sends a click, then does what the element or link under it does.
 * @param {HTMLElement} target
 * @param {object} [init]
 */
export function click(target, init) {
  if (target.disabled || !dispatch(target, new PointerEvent('click', { bubbles: true, cancelable: true, ...init }))) return;
  const control = target.closest('a[href], input');
  if (control) invoke(control[ACTIVATE], control);
}

export class HTMLElement extends Element {
  #style;

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (!name.startsWith('on') || !(name in this)) return;
    this[name] = value === null ? null : compileHandler(this, value);
  }

  [CONNECTED]() {
    if (this.hasAttribute('autofocus') && !page.focused) this.focus();
  }

  get style() { return (this.#style ??= inlineStyleOf(this)); }
  set style(text) { writeAttribute(this, 'style', String(text)); }
  get dataset() { return datasetOf(this); }
  get innerText() { return this.textContent; }
  set innerText(text) { this.textContent = text; }
  get tabIndex() { return Number(readAttribute(this, 'tabindex') ?? -1); }
  set tabIndex(index) { writeAttribute(this, 'tabindex', String(index)); }
  click() { click(this); }
  focus() { if (this.isConnected && this.matches(FOCUSABLE)) moveFocus(this); }
  blur() { if (page.focused === this) moveFocus(null); }

  requestFullscreen() {
    lacks('api', 'full screen', 'the window keeps its size');
    return Promise.resolve();
  }

  requestPointerLock() {
    lacks('input', 'pointer lock', 'the pointer stays free');
    return Promise.resolve();
  }

  animate() {
    lacks('animation', 'Element.animate', 'the animation ends at once');
    return { finished: Promise.resolve(), cancel() {}, finish() {}, play() {}, pause() {} };
  }
}

class HTMLBodyElement extends HTMLElement {}
for (const type of WINDOW_EVENTS.split(' ')) {
  Object.defineProperty(HTMLBodyElement.prototype, `on${type}`, {
    get: () => window[`on${type}`],
    set(handler) { window[`on${type}`] = handler; },
  });
}

/**
 * Makes classes global, and the classes of the tags named.
 * @param {Record<string, [Function, string]>} entries By name: the class, and its tags separated by spaces.
 */
export function defineElements(entries) {
  for (const [name, [Class, tags]] of Object.entries(entries)) {
    exposeClasses({ [name]: Class });
    for (const tag of tags.split(' ')) classes.set(tag, Class);
  }
}

reflect(HTMLElement, { text: 'title lang dir', flag: 'hidden' });
defineHandlers(`${WINDOW_EVENTS} ${OTHER_EVENTS}`, HTMLElement.prototype, Document.prototype, window);
defineHandlers('readystatechange visibilitychange fullscreenchange pointerlockchange', Document.prototype);
classes.set(ELEMENT, HTMLElement);
exposeClasses({ HTMLElement });
defineElements({ HTMLBodyElement: [HTMLBodyElement, 'body'] });
