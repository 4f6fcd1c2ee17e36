// Turns the pointer, wheel and touch events on the picture into hovering, picking, panning, zooming and swiping.

/** A press that moves less than this many pixels is a click. */
const CLICK_SLOP = 4;
/** How much zoom a pixel of wheel is worth. A trackpad sends many small turns, and a pinch comes as Ctrl and wheel. */
const WHEEL_RATE = 0.0012;
const PINCH_RATE = 0.01;
/** The most that one wheel event zooms by, as a logarithm. */
const LARGEST_TURN = 0.25;
/** Pixels in a wheel's line and page. */
const WHEEL_UNITS = [1, 33, 400];

/**
 * @typedef {object} Gestures Points are in CSS pixels of the canvas.
 * @property {(point: ?number[]) => void} hover
 * @property {(point: number[]) => void} pick
 * @property {(dx: number, dy: number) => void} pan
 * @property {(factor: number, point: number[]) => void} zoom
 * @property {(point: number[]) => boolean} isOnDivider
 * @property {(point: number[]) => void} swipe
 */

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Gestures} on
 */
export function listenForGestures(canvas, on) {
  /** @type {Map<number, number[]>} Where each pointer that is down was last. */
  const held = new Map();
  /** @type {?('click' | 'pan' | 'swipe')} */
  let action = null;
  const pointOf = ({ clientX, clientY }) => {
    const { left, top } = canvas.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const distance = ([ax, ay], [bx, by]) => Math.hypot(ax - bx, ay - by);

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, pointOf(event));
    if (held.size > 1) action = 'pan';
    else action = on.isOnDivider(pointOf(event)) ? 'swipe' : 'click';
  };
  canvas.onpointermove = (event) => {
    const [from, to] = [held.get(event.pointerId), pointOf(event)];
    if (!from) {
      canvas.style.cursor = on.isOnDivider(to) ? 'col-resize' : '';
      return on.hover(to);
    }
    if (action === 'click' && distance(from, to) <= CLICK_SLOP) return;
    held.set(event.pointerId, to);
    if (action === 'swipe') return on.swipe(to);
    action = 'pan';
    on.pan((to[0] - from[0]) / held.size, (to[1] - from[1]) / held.size);
    const other = [...held.values()].find((point) => point !== to);
    if (other && distance(from, other)) {
      on.zoom(distance(to, other) / distance(from, other), to.map((at, axis) => (at + other[axis]) / 2));
    }
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (held.delete(event.pointerId) && action === 'click' && event.type === 'pointerup') on.pick(pointOf(event));
  };
  canvas.onpointerleave = () => on.hover(null);
  canvas.addEventListener('wheel', (event) => {
    event.preventDefault();
    const turn = -event.deltaY * WHEEL_UNITS[event.deltaMode] * (event.ctrlKey ? PINCH_RATE : WHEEL_RATE);
    on.zoom(Math.exp(Math.max(-LARGEST_TURN, Math.min(turn, LARGEST_TURN))), pointOf(event));
  }, { passive: false });

  // Safari has its own events for a pinch on a trackpad.
  let scale = 1;
  for (const type of ['gesturestart', 'gesturechange']) {
    canvas.addEventListener(type, (event) => {
      event.preventDefault();
      if (type === 'gesturechange' && !held.size) on.zoom(event.scale / scale, pointOf(event));
      ({ scale } = event);
    });
  }
}
