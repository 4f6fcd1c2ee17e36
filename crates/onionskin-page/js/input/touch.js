// Fingers: pointer and touch events, and the mouse events that a tap is followed by.
import { exposeClasses, host, window } from '../core/host.js';
import { TouchEvent } from '../dom/event-kinds.js';
import { fire } from '../dom/events.js';
import { staticList } from '../dom/lists.js';
import { lineage, page } from '../dom/tree.js';
import { valueOf } from '../css/values.js';
import { click } from '../html/element.js';
import { afterPress, afterRelease } from './editing.js';
import { modifiers } from './keyboard.js';
import { hover, mouse } from './mouse.js';
import { Pointer, aimAt, elementAt, pointers, toWindow } from './pointers.js';

/** How far a finger may stray, in pixels, and still tap. */
const SLOP = 15;

class Touch {
  constructor(init) { Object.assign(this, { clientX: 0, clientY: 0, pageX: 0, pageY: 0, screenX: 0, screenY: 0, radiusX: 0, radiusY: 0, rotationAngle: 0, force: 0 }, init); }
}

class TouchList {
  item(index) { return this[index] ?? null; }
  [Symbol.iterator]() { return Array.prototype.values.call(this); }
}

/** @typedef {{identifier: number, pointer: Pointer, target: Element, start: number[], taps: boolean, isClaimed: boolean, hasStrayed?: boolean}} Finger */

/** @type {Map<number, Finger>} */
const fingers = new Map();
let lastPointerId = 1;

/** @param {Finger} finger */
function touchOf({ identifier, pointer, target }) {
  const { clientX, clientY, pageX, pageY, screenX, screenY } = pointer.members(target, true);
  return new Touch({ identifier, target, clientX, clientY, pageX, pageY, screenX, screenY, radiusX: 1, radiusY: 1, force: 1 });
}

/** @param {Finger} finger @param {string} type Sends it, and notes whether the page claims the touch for itself. */
function sendTouch(finger, type) {
  const list = (some) => staticList(some.map(touchOf), TouchList);
  const all = [...fingers.values()];
  const proceeds = fire(finger.target, type, {
    bubbles: true, cancelable: true, composed: true, view: window, ...modifiers(),
    touches: list(all), targetTouches: list(all.filter(({ target }) => target === finger.target)), changedTouches: list([finger]),
  }, TouchEvent);
  if (!proceeds) Object.assign(finger, { taps: false, isClaimed: true });
}

/** @param {Pointer} pointer @param {string} type @param {object} [members] Sends it, if the browser has not taken the pointer back. */
function sendPointer(pointer, type, members) {
  if (!pointers.has(pointer.identity.pointerId)) return true;
  pointer.settleCapture();
  pointer.moveOver(pointer.captor ?? elementAt(pointer.point));
  return pointer.send(pointer.over, type, members);
}

/** @param {Pointer} pointer */
function retire(pointer) {
  pointer.nextCaptor = null;
  pointer.settleCapture();
  pointer.moveOver(null);
  pointers.delete(pointer.identity.pointerId);
}

/** @param {number} identifier @param {number[]} point */
function put(identifier, point) {
  const pointer = Object.assign(new Pointer(++lastPointerId, 'touch', fingers.size === 0), { point, buttons: 1 });
  const finger = { identifier, pointer, target: elementAt(point), start: point, taps: true, isClaimed: false };
  fingers.set(identifier, finger);
  if (fingers.size > 1) for (const each of fingers.values()) each.taps = false;
  pointer.moveOver(finger.target);
  pointer.nextCaptor = finger.target;
  finger.isMuted = !pointer.send(finger.target, 'pointerdown', { button: 0, which: 1 });
  sendTouch(finger, 'touchstart');
}

/** @param {Finger} finger @param {number[]} point */
function slide(finger, point) {
  const { pointer, start, target } = finger;
  if (String(point) === String(pointer.point)) return;
  pointer.point = point;
  sendPointer(pointer, 'pointermove');
  const strays = !finger.hasStrayed && Math.hypot(point[0] - start[0], point[1] - start[1]) > SLOP;
  if (strays) Object.assign(finger, { hasStrayed: true, taps: false });
  if (finger.hasStrayed || finger.isClaimed) sendTouch(finger, 'touchmove');
  // A drag that the page has not claimed is the browser's, to scroll with.
  if (!strays || finger.isClaimed || lineage(target).some((element) => valueOf(element, 'touch-action') === 'none')) return;
  pointer.buttons = 0;
  sendPointer(pointer, 'pointercancel', { cancelable: false });
  retire(pointer);
}

/** @param {Finger} finger */
function lift(finger) {
  const { pointer } = finger;
  pointer.buttons = 0;
  page.activatedAt = host.now();
  sendPointer(pointer, 'pointerup', { button: 0, which: 1 });
  retire(pointer);
  fingers.delete(finger.identifier);
  sendTouch(finger, 'touchend');
  if (!finger.taps) return;
  const target = elementAt((mouse.point = finger.start));
  const sendMouse = (type, members) => finger.isMuted || mouse.sendMouse(target, type, members);
  hover(target);
  sendMouse('mousemove');
  if (sendMouse('mousedown', { buttons: 1, which: 1, detail: 1 })) afterPress(target, finger.start[0]);
  sendMouse('mouseup', { which: 1, detail: 1 });
  afterRelease(target);
  click(target, { ...mouse.members(target, false), ...pointer.identity, isPrimary: false, which: 1, detail: 1 });
}

/**
 * @param {number} identifier Which finger.
 * @param {number} x
 * @param {number} y
 * @param {boolean} staysDown
 */
export function sendFinger(identifier, x, y, staysDown) {
  if (fingers.has(identifier)) slide(fingers.get(identifier), toWindow(x, y));
  else put(identifier, toWindow(x, y));
  if (!staysDown) lift(fingers.get(identifier));
}

/** @param {string} selector */
export function tapOn(selector) {
  const [point, identifier] = [aimAt(selector), Math.max(-1, ...fingers.keys()) + 1];
  if (!point) return;
  put(identifier, point);
  lift(fingers.get(identifier));
}

exposeClasses({ Touch, TouchList });
