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

const { createPattern } = CanvasRenderingContext2D.prototype;

/** @param {string} name @param {string} usual @param {string[]} harmless @returns {PropertyDescriptor} A setting of Cairo's that changes nothing here. */
function unheeded(name, usual, harmless) {
  const values = new WeakMap();
  let hasWarned = false;
  return {
    configurable: true,
    get() { return values.get(this) ?? usual; },
    set(value) {
      values.set(this, value);
      if (hasWarned || value === usual || harmless.includes(value)) return;
      hasWarned = true;
      process.emitWarning(`${name} = ${JSON.stringify(value)} has no effect in onionskin-canvas, which draws as a browser does`, 'OnionskinWarning');
    },
  };
}

Object.defineProperties(CanvasRenderingContext2D.prototype, {
  antialias: unheeded('antialias', 'default', ['gray', 'subpixel']),
  quality: unheeded('quality', 'good', ['best', 'bilinear']),
  textDrawingMode: unheeded('textDrawingMode', 'path', ['glyph']),
});

mixin({
  createPattern(source, repetition = 'repeat') { return createPattern.call(this, source, repetition); },
  get pixelFormat() { return this.getContextAttributes().alpha ? 'RGBA32' : 'RGB24'; },
  get patternQuality() { return this.imageSmoothingEnabled ? (this.imageSmoothingQuality === 'high' ? 'best' : 'good') : 'nearest'; },
  set patternQuality(quality) {
    if (!['fast', 'nearest', 'good', 'bilinear', 'best'].includes(quality)) return;
    this.imageSmoothingEnabled = quality !== 'fast' && quality !== 'nearest';
    this.imageSmoothingQuality = quality === 'best' ? 'high' : 'low';
  },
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
  const context = createContext(canvas, false, { ...options, pixelFormat: undefined, ...(format === 'RGB24' && { alpha: false }) });
  // jsdom puts its element here.
  return Object.defineProperty(context, 'canvas', { value: canvas, writable: true, configurable: true });
}
