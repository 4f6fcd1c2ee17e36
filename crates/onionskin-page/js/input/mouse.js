// Turns a position on the captured canvas into pointer and mouse events.
import { capturedCanvases } from '../canvas/capture.js';
import { mixin, window } from '../core/host.js';
import { warn } from '../core/notices.js';
import { X, Y, edge, isOutOfFlow, isRendered } from '../css/boxes.js';
import { describe } from '../css/geometry.js';
import { borderStart } from '../css/positions.js';
import { stackingOrder } from '../css/stacking.js';
import { shownSpan, transformOf } from '../css/transforms.js';
import { valueOf } from '../css/values.js';
import { Document } from '../dom/document.js';
import { MouseEvent, PointerEvent } from '../dom/event-kinds.js';
import { fire } from '../dom/events.js';
import { page } from '../dom/tree.js';
import { FOCUSABLE, click, moveFocus } from '../html/element.js';
import { modifiers } from './keyboard.js';

/** @type {{point?: number[], over: Element | null, pressed: Element | null}} */
const mouse = { point: undefined, over: null, pressed: null };

/**
 * The canvas under a point, or what covers it there. Only boxes whose size is known can cover it.
 * @param {number[]} point In the window.
 * @returns {Element}
 */
function elementAt(point) {
  const [canvas] = capturedCanvases();
  const covers = (element) => [X, Y].every((axis) => {
    const { start, size } = shownSpan(element, axis);
    const offset = point[axis.index] - start.px;
    return offset > -1 && offset < size.px && (element === canvas || !size.guessed);
  });
  const hit = [...page.document.querySelectorAll('body *')].filter((element) =>
    isRendered(element) && (element.localName === 'canvas' || isOutOfFlow(element))
    && valueOf(element, 'pointer-events') !== 'none' && valueOf(element, 'visibility') === 'visible' && covers(element));
  return stackingOrder(hit).at(-1) ?? page.document.body;
}

/**
 * @param {Element} target
 * @param {object} [members]
 * @returns {object} The members of an event sent to `target` now.
 */
function describeEvent(target, members) {
  const [x, y] = mouse.point;
  const local = transformOf(target).matrix?.inverse().transformPoint({ x, y }) ?? { x, y };
  const [offsetX, offsetY] = [X, Y].map((axis) =>
    Math.round((axis === X ? local.x : local.y) - borderStart(target, axis).px - edge(target, 'border', axis.start)));
  const buttons = mouse.pressed ? 1 : 0;
  return {
    bubbles: true, cancelable: true, isTrusted: true, view: window, buttons, which: buttons, ...modifiers(),
    x, y, clientX: x, clientY: y, pageX: x, pageY: y, screenX: x, screenY: y, offsetX, offsetY, layerX: offsetX, layerY: offsetY, ...members,
  };
}

/**
 * Sends the pointer event, then its mouse twin.
 * @param {Element} target
 * @param {string} action
 * @param {object} [members]
 * @returns {boolean} False if the mouse event was cancelled.
 */
function send(target, action, members) {
  const init = describeEvent(target, members);
  const pointer = { pointerId: 1, pointerType: 'mouse', isPrimary: true, pressure: init.buttons / 2, button: init.detail ? 0 : -1 };
  const proceeds = fire(target, `pointer${action}`, { ...init, ...pointer, detail: 0 }, PointerEvent);
  return (proceeds || action !== 'down') && fire(target, `mouse${action}`, init, MouseEvent);
}

/** @param {Element | null} element @returns {Element[]} It and its ancestors. */
const lineage = (element) => (element ? [element, ...lineage(element.parentElement)] : []);

/**
 * @param {number} x From the left of the canvas's box, in CSS pixels.
 * @param {number} y
 */
export function moveMouse(x, y) {
  const [canvas] = capturedCanvases();
  if (!canvas) return warn('mouse input was dropped, as the page has no canvas yet');
  const point = [shownSpan(canvas, X).start.px + x, shownSpan(canvas, Y).start.px + y].map(Math.floor);
  const { point: [lastX, lastY] = point, over: left } = mouse;
  const target = elementAt(point);
  Object.assign(mouse, { point, over: target });
  if (target !== left) {
    if (left) send(left, 'out', { relatedTarget: target });
    for (const element of lineage(left)) if (!element.contains(target)) send(element, 'leave', { bubbles: false, relatedTarget: target });
    send(target, 'over', { relatedTarget: left });
    for (const element of lineage(target).reverse()) if (!element.contains(left)) send(element, 'enter', { bubbles: false, relatedTarget: left });
  }
  send(target, 'move', { movementX: point[0] - lastX, movementY: point[1] - lastY });
}

/** @param {boolean} down What the main button does, where the mouse now is. */
export function pressMouse(down) {
  if (!mouse.point) return;
  const target = elementAt(mouse.point);
  const { pressed } = mouse;
  if (down && target.localName !== 'canvas') warn(`the mouse went down on ${describe(target)}, not on a canvas`);
  const press = { detail: 1, which: 1 };
  mouse.pressed = down ? target : null;
  const proceeds = send(target, down ? 'down' : 'up', press);
  if (down && proceeds) moveFocus(target.closest(FOCUSABLE));
  const clicked = !down && lineage(pressed).find((element) => element.contains(target));
  if (clicked) click(clicked, describeEvent(clicked, { ...press, pointerId: 1, pointerType: 'mouse' }));
}

mixin({ elementFromPoint: (x, y) => elementAt([x, y]) }, Document.prototype);
