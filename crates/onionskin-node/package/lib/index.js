// All that the package exports, and what its setup files call. `bundle.js` makes one CommonJS file of it and the shim's canvas.
import { Canvas } from './canvas/canvas.js';
import { ImageData } from './canvas/classes.js';

export { Canvas };
export { JPEGStream, PNGStream } from './canvas/files.js';
export {
  CanvasGradient, CanvasPattern, CanvasRenderingContext2D, CanvasRenderingContext2D as Context2d, DOMMatrix, DOMPoint, DOMRect, ImageData, Path2D, TextMetrics,
} from './canvas/classes.js';
export { GlobalFonts, deregisterAllFonts, registerFont } from './canvas/fonts.js';
export { Image, loadImage } from './canvas/image.js';
export { version } from './canvas/world.js';
export { openPage } from './page/page.js';
export { animate } from './testing/animate.js';
export { installCanvas } from './testing/dom.js';
export { setUpTests } from './testing/setup.js';

/** @param {number} [width] @param {number} [height] @param {string} [type] */
export const createCanvas = (width, height, type) => new Canvas(width, height, type);

/** @param {...unknown} args Those of `new ImageData`. */
export const createImageData = (...args) => new ImageData(...args);
