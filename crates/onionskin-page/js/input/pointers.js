// What the mouse and fingers share: where a position is, what it is over, and pointer events with their capture.
import { capturedCanvases } from '../canvas/capture.js';
import { host, mixin, window } from '../core/host.js';
import { flag } from '../core/notices.js';
import { elementsAt } from '../css/geometry.js';
import { reveal } from '../css/scrolling.js';
import { syncStyles } from '../css/sheets.js';
import { AXES, EXTENT, SCROLL, START, describe, isRendered, measure } from '../css/values.js';
import { Element } from '../dom/element.js';
import { MouseEvent, PointerEvent } from '../dom/event-kinds.js';
import { fire } from '../dom/events.js';
import { ID, lineage, page } from '../dom/tree.js';
import { modifiers } from './keyboard.js';

/** @type {Map<number, Pointer>} The mouse, and the fingers that are down. */
export const pointers = new Map();

/**
 * @param {number} x From the left of the captured canvas's box, or of the window while there is none.
 * @param {number} y
 * @returns {number[]} In the window.
 */
export function toWindow(x, y) {
  const [canvas] = capturedCanvases();
  return [x, y].map((length, axis) => length + (canvas ? measure(canvas, START, axis) : 0));
}

/** @param {number[]} point @returns {Element} */
export const elementAt = (point) => elementsAt(point, 'the element under the pointer')[0] ?? page.document;

/**
 * @param {string} selector
 * @returns {number[] | undefined} The middle of the first element shown that matches; nothing, after an error, if a player could not reach it.
 */
export function aimAt(selector) {
  const fail = (reason) => flag('input', `input for ${selector} was dropped: ${reason}`, '');
  let matches;
  try {
    matches = [...page.document.querySelectorAll(selector)];
  } catch {
    return fail('that is neither two numbers nor a CSS selector');
  }
  const element = matches.find(isRendered);
  if (!element) return fail(matches.length > 0 ? `${describe(matches[0])} is not shown` : 'no element matches');
  reveal(element, ['nearest', 'nearest']);
  const pointAt = (shares) => AXES.map((axis) => measure(element, START, axis) + measure(element, EXTENT, axis) * shares[axis]);
  const topAt = (point) => host.elementsAt(...point)[0];
  // An inline element that wraps has a hole in its middle, and part of any may be covered.
  const points = [[0.5, 0.5], [0.1, 0.5], [0.9, 0.5], [0.9, 0.1], [0.1, 0.9]].map(pointAt);
  const reached = points.find((point) => host.contains(element[ID], topAt(point)) || (element.closest('svg') && host.contains(topAt(point), element[ID])));
  return reached ?? fail(`the pointer would land on ${host.describe(topAt(points[0]))}, not on ${describe(element)}`);
}

export class Pointer {
  /** @type {number[] | undefined} In the window. */
  point;
  buttons = 0;
  /** @type {Element | null} */
  over = null;
  /** @type {Element | null} */
  captor = null;
  /** @type {Element | null} What will hold it from its next event. */
  nextCaptor = null;

  /** @param {number} pointerId @param {string} pointerType @param {boolean} isPrimary */
  constructor(pointerId, pointerType, isPrimary) {
    this.identity = { pointerId, pointerType, isPrimary };
    pointers.set(pointerId, this);
  }

  /**
   * @param {Element} target
   * @param {boolean} isExact Pointer events have fractions of a pixel; mouse events and clicks do not.
   * @returns {object} The members of an event sent to `target` now.
   */
  members(target, isExact) {
    syncStyles();
    const cut = (lengths, round = Math.floor) => (isExact ? lengths : lengths.map((length) => round(length) + 0));
    const [clientX, clientY] = cut(this.point);
    const [pageX, pageY] = cut(this.point.map((length, axis) => length + measure(page.document, SCROLL, axis)));
    const [offsetX, offsetY] = cut(host.pointIn(target[ID], ...this.point), Math.round);
    return {
      bubbles: true, cancelable: true, composed: true, isTrusted: true, view: window, buttons: this.buttons, ...modifiers(),
      clientX, clientY, pageX, pageY, offsetX, offsetY, screenX: clientX, screenY: clientY,
    };
  }

  /** @param {Element} target @param {string} type @param {object} [members] @returns {boolean} False if it was cancelled. */
  send(target, type, members) {
    return fire(target, type, { ...this.members(target, true), ...this.identity, pressure: this.buttons ? 0.5 : 0, button: -1, ...members }, PointerEvent);
  }

  /** @param {Element} target @param {string} type @param {object} [members] @param {Function} [Kind] */
  sendMouse(target, type, members, Kind = MouseEvent) {
    return fire(target, type, { ...this.members(target, false), which: [0, 1, 3, 1, 2][this.buttons] ?? 1, ...members }, Kind);
  }

  /** @param {object} [members] Hands it to the element that has asked to hold it. */
  settleCapture(members) {
    const [old, next] = [this.captor, this.nextCaptor?.isConnected ? this.nextCaptor : null];
    if (old === next) return;
    this.captor = next;
    if (old) this.send(old.isConnected ? old : page.document, 'lostpointercapture', { cancelable: false, ...members });
    if (next) this.moveOver(next);
    if (next) this.send(next, 'gotpointercapture', { cancelable: false });
  }

  /** @param {Element | null} target Tells it, and what the pointer has left. @param {object} [cause] */
  moveOver(target, cause) {
    const left = this.over;
    this.over = target;
    if (target !== left) crossBoundary(left, target, (element, action, members) => this.send(element, `pointer${action}`, { ...members, ...cause }));
  }
}

/**
 * @param {Element | null} left
 * @param {Element | null} entered
 * @param {(element: Element, action: string, members: object) => void} send
 */
export function crossBoundary(left, entered, send) {
  const alone = { bubbles: false, cancelable: false };
  if (left?.isConnected) send(left, 'out', { relatedTarget: entered });
  for (const element of lineage(left)) if (element.isConnected && !element.contains(entered)) send(element, 'leave', { ...alone, relatedTarget: entered });
  if (entered) send(entered, 'over', { relatedTarget: left });
  const wasInside = (element) => (left?.isConnected === false ? element.matches(':hover') : element.contains(left));
  for (const element of lineage(entered).reverse()) if (!wasInside(element)) send(element, 'enter', { ...alone, relatedTarget: left });
}

/** @param {number} id */
function pointerOf(id) {
  if (!pointers.has(id)) throw new DOMException(`no pointer has the id ${id}`, 'NotFoundError');
  return pointers.get(id);
}

mixin({
  setPointerCapture(id) { if (pointerOf(id).buttons) pointerOf(id).nextCaptor = this; },
  releasePointerCapture(id) { if (pointerOf(id).nextCaptor === this) pointerOf(id).nextCaptor = null; },
  hasPointerCapture(id) { return pointers.get(id)?.nextCaptor === this; },
}, Element.prototype);

/** @param {MouseEvent} event @param {number} axis */
const clientOf = (event, axis) => (axis ? event.clientY : event.clientX);
const offsetOf = (event, axis) => (event.target?.isConnected ? Math.round(host.pointIn(event.target[ID], event.clientX, event.clientY)[axis]) : clientOf(event, axis));
const pageOf = (event, axis) => clientOf(event, axis) + measure(page.document, SCROLL, axis);
const layerOf = (event, axis) => (axis ? event.offsetY : event.offsetX);

// What an event derives from its position, unless it has been given its own.
for (const [names, derive] of [['x y', clientOf], ['offsetX offsetY', offsetOf], ['pageX pageY', pageOf], ['layerX layerY', layerOf]]) {
  names.split(' ').forEach((name, axis) => Object.defineProperty(MouseEvent.prototype, name, {
    configurable: true,
    get() { return derive(this, axis); },
    set(value) { Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true }); },
  }));
}
mixin({
  get fromElement() { return /out|leave/.test(this.type) ? this.target : this.relatedTarget; },
  get toElement() { return /out|leave/.test(this.type) ? this.relatedTarget : this.target; },
}, MouseEvent.prototype);
