// `HTMLElement` and `SVGElement`: style, data attributes, focus, clicks and handlers written as attributes.
import { exposeClasses, host, mixin, settings, window } from '../core/host.js';
import { queueLoad } from '../core/tasks.js';
import { blockObject, toDashed } from '../css/declarations.js';
import { isRendered, valueOf } from '../css/values.js';
import { Document } from '../dom/document.js';
import { Element, readAttribute, reflect, writeAttribute } from '../dom/element.js';
import { FocusEvent, PointerEvent } from '../dom/event-kinds.js';
import { defineHandlers, dispatch, fire } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED, ELEMENT, HTML, SVG, TEXT, classes, lineage, page, setState } from '../dom/tree.js';

/** Called on the nearest element that has one before a click is sent. What it returns is called if the click is cancelled. */
export const WILL_ACTIVATE = Symbol('will activate');
/** Called on that element, with the click, if it was not. */
export const ACTIVATE = Symbol('activate');
/** Called, where there is one, on an element that is losing the keyboard. */
export const BLURRED = Symbol('blurred');
const [STYLE, DATASET] = [Symbol('style'), Symbol('dataset')];

const WINDOW_EVENTS = `load error resize scroll focus blur unload beforeunload pageshow pagehide message messageerror hashchange popstate online offline storage
  unhandledrejection rejectionhandled languagechange beforeprint afterprint`;
const OTHER_EVENTS = `click dblclick auxclick contextmenu mousedown mouseup mousemove mouseover mouseout mouseenter mouseleave wheel mousewheel
  pointerdown pointerup pointermove pointerover pointerout pointerenter pointerleave pointercancel gotpointercapture lostpointercapture keydown keyup keypress
  beforeinput change input invalid submit reset select selectstart selectionchange copy cut paste cancel close beforetoggle toggle scrollend
  drag dragstart dragend dragenter dragleave dragover drop abort progress contextlost contextrestored fullscreenchange fullscreenerror webkitfullscreenchange webkitfullscreenerror
  loadstart loadeddata loadedmetadata canplay canplaythrough play playing pause ended timeupdate durationchange emptied ratechange seeked seeking stalled
  suspend volumechange waiting animationstart animationiteration animationend animationcancel transitionrun transitionstart transitionend transitioncancel
  webkitAnimationStart webkitAnimationEnd webkitTransitionEnd`;
/** Pages take these as the sign of a touch screen. */
const TOUCH_EVENTS = settings.touch ? ' touchstart touchmove touchend touchcancel' : '';

/**
 * Compiles `onclick="..."` and the like. The element, its form and the document are in scope.
 * @param {Element} element
 * @param {string} source
 */
function compileHandler(element, source) {
  const site = host.siteInPage(source, false);
  let compiled;
  return function handler(event) {
    compiled ??= host.compile(`(function (event) { with (document) with (this.form ?? {}) with (this) { ${source}\n} })`, site);
    return compiled.call(this ?? element, event);
  };
}

/** @param {Element} element */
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

/** @param {Element | null} element Gets the keyboard; with null, the body does. */
export function moveFocus(element) {
  const previous = page.focused;
  if (element === previous) return;
  const tell = (target, types, relatedTarget) => {
    const has = types[0] === 'focus';
    page.focused = has ? target : null;
    setState(target, 'focus', has);
    for (const outer of lineage(target)) setState(outer, 'focus-within', has);
    if (!has) target[BLURRED]?.();
    if (target.isConnected) types.forEach((type, bubbles) => fire(target, type, { bubbles: bubbles > 0, view: window, relatedTarget }, FocusEvent));
  };
  if (previous) tell(previous, ['blur', 'focusout'], element);
  if (element && !page.focused) tell(element, ['focus', 'focusin'], previous);
}

const NATIVELY_FOCUSABLE = 'a[href], button, input, select, textarea, summary, iframe, [contenteditable]:not([contenteditable=false])';
export const FOCUSABLE = `:is([tabindex], dialog, ${NATIVELY_FOCUSABLE}):not(:disabled)`;

/** @param {Element} element */
export const canFocus = (element) => element.matches(FOCUSABLE) && isRendered(element) && valueOf(element, 'visibility') === 'visible' && !element.closest('[inert]');

/** An element whose `display` has just hidden it gives the keyboard back, as it does in a browser at the next frame. */
export function dropHiddenFocus() {
  if (page.focused && !(page.focused.isConnected && canFocus(page.focused))) moveFocus(null);
}

/** @type {Set<Element>} A click cannot lead to another on the same element. */
const clicking = new Set();

/**
 * Sends a click, then does what the control or link under it does.
 * @param {Element} target
 * @param {object} [members]
 */
export function click(target, members) {
  if (target.closest(':is(button, input, select, textarea):disabled') || clicking.has(target)) return;
  const event = Object.assign(new PointerEvent('click', { bubbles: true, cancelable: true, composed: true, view: window, pointerId: -1 }), members);
  const control = lineage(target).find((element) => element[ACTIVATE]);
  const undo = control?.[WILL_ACTIVATE]?.();
  clicking.add(target);
  try {
    if (dispatch(target, event)) control?.[ACTIVATE](event, Boolean(undo));
    else undo?.();
  } finally {
    clicking.delete(target);
  }
}

/** @param {Element} element @returns {Array<string | number>} Its text as shown, with how many line ends each gap needs. */
function shownText(element) {
  const [display, keeps] = [valueOf(element, 'display'), /^(pre|break)/.test(valueOf(element, 'white-space'))];
  if (display === 'none') return [];
  if (element.localName === 'br') return ['\n'];
  const transform = { uppercase: 'toUpperCase', lowercase: 'toLowerCase' }[valueOf(element, 'text-transform')] ?? 'toString';
  const textOf = ({ data }) => (keeps ? data : data.replace(/[ \t\n\r]+/g, '\0'))[transform]();
  const parts = [...element.childNodes].flatMap((node) => (node.nodeType === ELEMENT ? shownText(node) : node.nodeType === TEXT ? textOf(node) : []));
  if (display === 'table-cell') return element.nextElementSibling ? [...parts, '\t'] : parts;
  const gap = element.localName === 'p' ? 2 : 1;
  return /^(inline|contents)/.test(display) ? parts : [gap, ...parts, gap];
}

/** What HTML and SVG elements share. */
class StyledElement extends Element {
  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name.startsWith('on') && name in this) this[name] = value === null ? null : compileHandler(this, value);
  }

  [CONNECTED]() {
    if (this.autofocus) queueLoad(() => page.focused || this.focus());
  }

  get style() { return (this[STYLE] ??= blockObject(() => readAttribute(this, 'style') ?? '', (text) => writeAttribute(this, 'style', text))); }
  set style(text) { this.style.cssText = text; }
  get dataset() { return (this[DATASET] ??= datasetOf(this)); }
  get tabIndex() { return Number(readAttribute(this, 'tabindex') ?? (this.matches(NATIVELY_FOCUSABLE) ? 0 : -1)); }
  set tabIndex(index) { writeAttribute(this, 'tabindex', String(index)); }
  focus() { if (canFocus(this)) moveFocus(this); }
  blur() { if (page.focused === this) moveFocus(null); }
}

/** Set where custom elements are defined: gives the element that a page's own class is being constructed for. */
export const custom = { construct: undefined };

export class HTMLElement extends StyledElement {
  constructor(id) {
    if (typeof id !== 'number') return custom.construct(new.target);
    super(id);
  }

  get innerText() {
    if (!isRendered(this)) return this.textContent;
    // Each run of gaps becomes the most line ends that any of them needs, and collapsed spaces go at the ends of lines.
    return shownText(this).map((part) => (typeof part === 'number' ? String.fromCharCode(part) : part)).join('')
      .replace(/^[\0-\cB]+|[\0-\cB]+$/g, '').replace(/[\0-\cB]*\n\0*/g, '\n')
      .replace(/[\0-\cB]+/g, (gap) => (gap.includes('\x02') ? '\n\n' : gap.includes('\x01') ? '\n' : ' '));
  }

  set innerText(text) {
    const lines = (text === null ? '' : String(text)).split(/\r\n?|\n/);
    if (lines.length === 1) [this.textContent] = lines;
    else this.replaceChildren(...lines.flatMap((line) => [page.document.createElement('br'), line]).slice(1).filter(Boolean));
  }

  get outerText() { return this.innerText; }
  set outerText(text) { this.replaceWith(String(text)); }
  get contentEditable() { return readAttribute(this, 'contenteditable')?.replace(/^$/, 'true') ?? 'inherit'; }
  set contentEditable(value) { writeAttribute(this, 'contenteditable', String(value)); }
  get isContentEditable() { return (this.closest('[contenteditable]')?.contentEditable ?? 'false') !== 'false'; }
  click() { click(this); }
}

for (const [name, otherwise] of Object.entries({ draggable: false, spellcheck: true })) {
  Object.defineProperty(HTMLElement.prototype, name, {
    configurable: true,
    get() { return (readAttribute(this, name) ?? String(otherwise)) !== 'false'; },
    set(on) { writeAttribute(this, name, String(Boolean(on))); },
  });
}

export class SVGElement extends StyledElement {
  get ownerSVGElement() { return this.parentElement?.closest('svg') ?? null; }
}

class HTMLBodyElement extends HTMLElement {}
for (const type of WINDOW_EVENTS.split(/\s+/)) {
  Object.defineProperty(HTMLBodyElement.prototype, `on${type}`, {
    get: () => window[`on${type}`],
    set(handler) { window[`on${type}`] = handler; },
  });
}

/**
 * Makes classes global, and the classes of the tags named.
 * @param {Record<string, [Function, string]>} entries By name: the class, and its tags separated by spaces. Those of SVG start with `svg:`.
 */
export function defineElements(entries) {
  for (const [name, [Class, tags]] of Object.entries(entries)) {
    exposeClasses({ [name]: Object.defineProperty(Class, 'name', { value: name }) });
    for (const tag of tags.split(' ')) classes.set(tag, Class);
  }
}

reflect(StyledElement, { text: 'nonce', flag: 'autofocus' });
reflect(HTMLElement, { text: 'title lang dir accessKey inputMode enterKeyHint autocapitalize', flag: 'hidden inert' });
defineHandlers(`${WINDOW_EVENTS} ${OTHER_EVENTS}${TOUCH_EVENTS}`, StyledElement.prototype, Document.prototype, window);
defineHandlers('devicemotion deviceorientation gamepadconnected gamepaddisconnected beforeinstallprompt', window);
defineHandlers('readystatechange visibilitychange pointerlockchange pointerlockerror', Document.prototype);
// Libraries find and replace these on the prototype that a browser has them on.
mixin({ focus: StyledElement.prototype.focus, blur: StyledElement.prototype.blur }, HTMLElement.prototype);
defineElements({ HTMLElement: [HTMLElement, HTML], SVGElement: [SVGElement, SVG], HTMLBodyElement: [HTMLBodyElement, 'body'] });
