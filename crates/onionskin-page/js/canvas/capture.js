// Chooses the canvases that make the picture, and where each lies.
import { host, settings } from '../core/host.js';
import { flag } from '../core/notices.js';
import { AXES, BORDER, BORDER_SIZE, CONTENT_SIZE, EXTENT, PADDING, START, answer, describe, isRendered, measure, valueOf } from '../css/values.js';
import { DOCUMENT_ID, ID, cachedPerNode, wrap } from '../dom/tree.js';
import { HTMLCanvasElement, hasContext } from './canvas.js';

const canvasesMatching = (selector) => host.select(DOCUMENT_ID, selector, Infinity).map(wrap).filter((node) => node instanceof HTMLCanvasElement);
const area = (canvas) => canvas.width * canvas.height;
const largestFirst = (canvases) => canvases.toSorted((a, b) => area(b) - area(a));
const isVisible = (canvas) => isRendered(canvas) && valueOf(canvas, 'visibility') === 'visible' && Number(valueOf(canvas, 'opacity')) !== 0;
const selector = settings.selector ?? 'canvas';

/** @type {() => HTMLCanvasElement[]} */
const visibleCanvases = cachedPerNode(() => canvasesMatching(selector).filter((canvas) => area(canvas) > 0 && isVisible(canvas)));

/** @type {() => HTMLCanvasElement[]} The canvas that sets the picture's size, then any others of its stack. */
export const capturedCanvases = cachedPerNode(() => {
  const matches = canvasesMatching(selector);
  if (settings.stack) return largestFirst(matches.filter(isRendered));
  if (settings.selector || matches.length < 2) return matches.slice(0, 1);
  return [visibleCanvases()[0] ?? largestFirst(matches)[0]];
});

/** @type {(canvas: HTMLCanvasElement, axis: number, extent?: number) => number[]} Where its pixels start in the window, and how far they reach. */
function spanOf(canvas, axis, extent = answer(canvas, EXTENT, axis, 'the size')) {
  const scale = extent / measure(canvas, BORDER_SIZE, axis) || 0;
  return [measure(canvas, START, axis) + scale * (measure(canvas, BORDER, axis) + measure(canvas, PADDING, axis)), scale * measure(canvas, CONTENT_SIZE, axis)];
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {HTMLCanvasElement} base
 * @returns {number[]} Left, top, width and height, in the pixels of `base`.
 */
function placeOn(canvas, base) {
  if (canvas === base) return [0, 0, base.width, base.height];
  const [[x, width], [y, height]] = AXES.map((axis) => {
    const [[start, length], [origin, whole]] = [spanOf(canvas, axis), spanOf(base, axis)];
    return [start - origin, length].map((pixels) => Math.round((pixels * (axis ? base.height : base.width)) / whole));
  });
  if (x < base.width && y < base.height && x + width > 0 && y + height > 0) return [x, y, width, height];
  flag('canvas', `${describe(canvas)} is not positioned over ${describe(base)}; it is stacked at the top left corner`, '');
  return [0, 0, width, height];
}

/** @returns {string} Why there is nothing to capture. */
function explainAbsence() {
  const others = canvasesMatching('canvas').map(describe);
  if (others.length === 0) return 'the page has no <canvas> in its document';
  return `no${settings.stack ? ' visible' : ''} canvas matches ${selector}; choose with --canvas from ${others.join(', ')}`;
}

/** @type {() => string | Array<{canvas: HTMLCanvasElement, place?: number[], opacity?: number, isBase: boolean}>} Bottom layer first, or why there is none. */
const chosenLayers = cachedPerNode(() => {
  const [base] = capturedCanvases();
  if (!base) return explainAbsence();
  if (!settings.stack) return [{ canvas: base, isBase: true }];
  const shown = canvasesMatching(selector).filter((canvas) => canvas === base || isVisible(canvas));
  return host.sortByDepth(shown.map((canvas) => canvas[ID])).map(wrap)
    .map((canvas) => ({ canvas, place: placeOn(canvas, base), opacity: Number(valueOf(canvas, 'opacity')), isBase: canvas === base }));
});

const canvasCount = cachedPerNode(() => canvasesMatching(selector).length);

/** As `chosenLayers`. Leaving out a canvas that is in use is a guess, unless the user chose. */
export function layers() {
  const [base] = capturedCanvases();
  const others = settings.stack || canvasCount() < 2 ? [] : visibleCanvases().filter((canvas) => canvas !== base && hasContext(canvas));
  if (others.length > 0) {
    const message = `the page has several canvases, and ${describe(base)} is captured without ${others.slice(0, 3).map(describe).join(', ')}`;
    flag(settings.selector ? undefined : 'canvas', `${message}; choose with --canvas, or use --stack`, '');
  }
  return chosenLayers();
}

/** @returns {number[]} The left, top, width and height of the picture, in the positions of an input script. */
export function inputArea() {
  const [base] = capturedCanvases();
  // A replay does not ask, so asking must leave no trace.
  const [[left, width], [top, height]] = AXES.map((axis) => spanOf(base, axis, measure(base, EXTENT, axis)));
  return [left - measure(base, START, 0), top - measure(base, START, 1), width, height];
}
