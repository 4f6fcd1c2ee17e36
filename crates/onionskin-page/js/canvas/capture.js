// Chooses the canvases that make the picture, and where each lies.
import { host, settings } from '../core/host.js';
import { warn } from '../core/notices.js';
import { X, Y, contentSize, edge, isOutOfFlow, isRendered } from '../css/boxes.js';
import { describe } from '../css/geometry.js';
import { borderStart } from '../css/positions.js';
import { stackingOrder } from '../css/stacking.js';
import { valueOf } from '../css/values.js';
import { DOCUMENT_ID, cachedPerNode, wrap } from '../dom/tree.js';
import { HTMLCanvasElement } from './canvas.js';

const canvasesMatching = (selector) => host.select(DOCUMENT_ID, selector, Infinity).map(wrap).filter((node) => node instanceof HTMLCanvasElement);
const area = (canvas) => canvas.width * canvas.height;

/** @type {() => HTMLCanvasElement[]} The canvas that sets the picture's size, then any others of its stack. */
export const capturedCanvases = cachedPerNode(() => {
  const matches = canvasesMatching(settings.selector);
  return settings.stack ? matches.filter(isRendered).sort((a, b) => area(b) - area(a)) : matches.slice(0, 1);
});

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLCanvasElement} base
 * @returns {number[]} Left, top, width and height, in the pixels of `base`.
 */
function placeOn(canvas, base) {
  const start = (element, axis) => borderStart(element, axis).px + edge(element, 'border', axis.start) + edge(element, 'padding', axis.start);
  const overlaps = canvas === base || isOutOfFlow(canvas) || isOutOfFlow(base);
  if (!overlaps) warn(`${describe(canvas)} is not positioned over ${describe(base)}; it is stacked at the top left corner`, '');
  const [[x, width], [y, height]] = [X, Y].map((axis) => {
    const scale = base[axis.size] / contentSize(base, axis).px;
    return [overlaps ? (start(canvas, axis) - start(base, axis)) * scale : 0, contentSize(canvas, axis).px * scale].map(Math.round);
  });
  return [x, y, width, height];
}

/** @returns {string} Why there is nothing to capture. */
function explainAbsence() {
  const others = canvasesMatching('canvas').map(describe);
  if (others.length === 0) return 'the page has no <canvas> in its document';
  return `no${settings.stack ? ' visible' : ''} canvas matches ${settings.selector}; choose with --canvas from ${others.join(', ')}`;
}

/** @type {() => string | Array<{canvas: HTMLCanvasElement, place?: number[], opacity?: number, isBase: boolean}>} Bottom layer first, or why there is none. */
export const layers = cachedPerNode(() => {
  const [base] = capturedCanvases();
  if (!base) return explainAbsence();
  const matches = canvasesMatching(settings.selector);
  if (settings.stack) {
    return stackingOrder(matches.filter((canvas) => canvas === base || (isRendered(canvas) && valueOf(canvas, 'visibility') === 'visible')))
      .map((canvas) => ({ canvas, place: placeOn(canvas, base), opacity: Number(valueOf(canvas, 'opacity')), isBase: canvas === base }));
  }
  if (matches.some((canvas) => canvas !== base && isRendered(canvas))) {
    warn(`the page has several canvases and only the first, ${describe(base)}, is captured; choose with --canvas, or use --stack`, '');
  }
  return [{ canvas: base, isBase: true }];
});
