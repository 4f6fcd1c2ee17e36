// The mouse: its moves, its buttons and its wheel, as pointer and mouse events.
import { host } from '../core/host.js';
import { flag } from '../core/notices.js';
import { scrollByWheel } from '../css/scrolling.js';
import { describe } from '../css/values.js';
import { PointerEvent, WheelEvent } from '../dom/event-kinds.js';
import { lineage, page, setState } from '../dom/tree.js';
import { click } from '../html/element.js';
import { afterPress, afterRelease, dragOn } from './editing.js';
import { locked } from './locks.js';
import { Pointer, aimAt, crossBoundary, elementAt, toWindow } from './pointers.js';

const [MAIN, RIGHT] = [0, 2];
/** The bit of `buttons` for each `button`. */
const BITS = [1, 4, 2];

export const mouse = new Pointer(1, 'mouse', true);
/** @type {number[] | undefined} Where the player has it, which a locked pointer does not show. */
let position;
/** @type {Array<Element | undefined>} What each button went down on. */
const pressed = [];
/** @type {Element | null} What mouse events were last over; a tap moves this too. */
let hovered = null;
/** @type {Record<string, Element[]>} The elements that are in each state. */
const marked = { hover: [], active: [] };
/** Cancelling `pointerdown` holds back mouse events until the buttons are up. */
let isMuted = false;

/** @param {string} state @param {Element | null} element It and its ancestors have it; no others do. */
function mark(state, element) {
  const now = lineage(element);
  for (const old of marked[state]) if (!now.includes(old)) setState(old, state, false);
  for (const each of (marked[state] = now)) setState(each, state, true);
}

/** @param {Element} target */
export function hover(target) {
  const left = hovered;
  if (target === left) return;
  hovered = target;
  crossBoundary(left, target, (element, action, members) => mouse.sendMouse(element, `mouse${action}`, members));
  mark('hover', target);
}

/** @param {object} [members] @returns {Element} What the next event goes to, which is told that the mouse has come over it. */
function findTarget(members) {
  mouse.settleCapture();
  const target = (locked?.isConnected && locked) || mouse.captor || elementAt(mouse.point);
  mouse.moveOver(target, members);
  hover(target);
  return target;
}

/** @param {number[]} point In the window. */
function moveTo(point) {
  const [movementX, movementY] = point.map((length, axis) => Math.floor(length) - Math.floor((position ?? point)[axis]));
  position = point;
  if (!locked || !mouse.point) mouse.point = point;
  const target = findTarget();
  mouse.send(target, 'pointermove', { movementX, movementY });
  const dragged = pressed[MAIN] && (movementX || movementY) && pressed[MAIN].closest?.('[draggable=true i]');
  if (dragged) flag('input', `dragging and dropping ${describe(dragged)} is not supported; the page hears only the mouse`, '');
  if (!isMuted && mouse.sendMouse(target, 'mousemove', { movementX, movementY }) && pressed[MAIN]) dragOn(pressed[MAIN], point[0]);
}

/** @param {number} x @param {number} y @param {boolean} evenIfThere Whether the page hears of a move of no distance. */
export function moveMouse(x, y, evenIfThere) {
  const point = toWindow(x, y);
  if (evenIfThere || String(point) !== String(position)) moveTo(point);
}

/** @param {string} selector @returns {boolean} Whether the mouse could be moved onto that element. */
export function moveMouseOnto(selector) {
  const point = aimAt(selector);
  if (point) moveTo(point);
  return Boolean(point);
}

/** @param {Element} target */
const isDisabled = (target) => Boolean(target.closest?.(':is(button, input, select, textarea):disabled'));

/**
 * @param {number} button
 * @param {number} detail Which click of a series it is.
 */
export function pressMouse(button, detail) {
  const [target, isFirst, which] = [findTarget(), mouse.buttons === 0, button + 1];
  mouse.buttons |= BITS[button];
  pressed[button] = target;
  page.activatedAt = host.now();
  if (button === MAIN) mark('active', target);
  // A second button is only a change in the one pointer.
  if (!mouse.send(target, isFirst ? 'pointerdown' : 'pointermove', { button, which }) && isFirst) isMuted = true;
  if (isDisabled(target)) return;
  if ((isMuted || mouse.sendMouse(target, 'mousedown', { button, which, detail })) && button === MAIN) afterPress(target, mouse.point[0]);
  if (button === RIGHT && !locked) mouse.sendMouse(target, 'contextmenu', { button, which, ...mouse.identity, isPrimary: false }, PointerEvent);
}

/**
 * @param {number} button
 * @param {number} detail
 */
export function releaseMouse(button, detail) {
  const [target, start, which] = [findTarget(), pressed[button], button + 1];
  const { captor } = mouse;
  mouse.buttons &= ~BITS[button];
  pressed[button] = undefined;
  mouse.send(target, mouse.buttons ? 'pointermove' : 'pointerup', { button, which });
  if (!isMuted && !isDisabled(target)) mouse.sendMouse(target, 'mouseup', { button, which, detail });
  if (mouse.buttons === 0) {
    [isMuted, mouse.nextCaptor] = [false, null];
    mouse.settleCapture({ button });
  }
  if (button === MAIN) mark('active', null);
  if (button === MAIN && start) afterRelease(start);
  const clicked = captor ?? lineage(start?.isConnected ? start : null).find((element) => element.contains(target));
  if (!clicked) return;
  const members = { ...mouse.members(clicked, false), ...mouse.identity, isPrimary: false, button, which, detail };
  if (button === MAIN) click(clicked, members);
  else mouse.sendMouse(clicked, 'auxclick', members, PointerEvent);
  if (button === MAIN && detail === 2) mouse.sendMouse(clicked, 'dblclick', { which, detail });
  if (captor) findTarget({ button });
}

/** @param {number} deltaX In pixels. @param {number} deltaY */
export function turnWheel(deltaX, deltaY) {
  const target = findTarget();
  const [wheelDeltaX, wheelDeltaY] = [deltaX, deltaY].map((delta) => 0 - 120 * Math.sign(delta));
  const members = { deltaX, deltaY, wheelDeltaX, wheelDeltaY, wheelDelta: wheelDeltaY || wheelDeltaX };
  if (mouse.sendMouse(target, 'wheel', members, WheelEvent)) scrollByWheel(target, [deltaX, deltaY]);
}
