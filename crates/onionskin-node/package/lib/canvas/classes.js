// The shim's own canvas classes, with the members that `canvas` and `@napi-rs/canvas` add.
import { createContext } from '../../../../onionskin-page/js/canvas/context.js';
import { sixNumbers } from '../../../../onionskin-page/js/canvas/geometry.js';
import { mixin } from '../../../../onionskin-page/js/core/host.js';
import { scope, shimExports } from './world.js';

shimExports.sixNumbers = sixNumbers;

export const { CanvasGradient, CanvasPattern, CanvasRenderingContext2D, DOMMatrix, DOMPoint, DOMRect, ImageData, Path2D, TextMetrics } = scope;

// Bundling renames them.
for (const [name, value] of Object.entries({ CanvasGradient, CanvasPattern, CanvasRenderingContext2D, DOMMatrix, DOMPoint, DOMRect, ImageData, Path2D, TextMetrics })) {
  Object.defineProperty(value, 'name', { value: name });
}

/** @param {string} what @returns {never} */
export function refuse(what) {
  throw new Error(`onionskin-canvas does not support ${what}`);
}

mixin({
  get currentTransform() { return this.getTransform(); },
  set currentTransform(matrix) { this.setTransform(matrix); },
  drawCanvas(...args) { this.drawImage(...args); },
  addPage: () => refuse('PDF pages'),
}, CanvasRenderingContext2D.prototype);

/**
 * @param {object} canvas
 * @param {CanvasRenderingContext2DSettings & {pixelFormat?: string}} [options]
 * @returns {CanvasRenderingContext2D}
 */
export function contextFor(canvas, options) {
  const format = options?.pixelFormat ?? 'RGBA32';
  if (format !== 'RGBA32' && format !== 'RGB24') refuse(`the pixel format ${format}; a canvas is RGBA32, or RGB24 with no alpha`);
  const context = createContext(canvas, false, format === 'RGB24' ? { ...options, alpha: false } : options);
  // jsdom puts its element here.
  return Object.defineProperty(context, 'canvas', { value: canvas, writable: true, configurable: true });
}
