// `OffscreenCanvas` and `ImageBitmap`, and what `<canvas>` shares with the first: its contexts, and
// its pixels as a file.
import { exposeClasses, host, requireArguments } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { later } from '../core/tasks.js';
import { EventTarget, defineHandlers } from '../dom/events.js';
import { Blob } from '../web/blob.js';
import { defineCloning } from '../workers/clone.js';
import { createContext } from './context.js';
import { toLong } from './image-data.js';

/** A canvas's context, once it has one. */
export const CONTEXT = Symbol('context');
const KIND = Symbol('kind of context');
const DETACH = Symbol('detach');
const GPU_CONTEXTS = { webgl: 'WebGL', webgl2: 'WebGL', 'experimental-webgl': 'WebGL', webgpu: 'WebGPU' };

export const invalidState = (message) => new DOMException(message, 'InvalidStateError');

export class ImageBitmap {
  constructor() { throw new TypeError('Illegal constructor'); }
  get width() { return host.bitmapLength(this, false); }
  get height() { return host.bitmapLength(this, true); }
  close() { host.emptyImage(this, true); }
}

/** @param {object} source An image, bitmap or canvas. @returns {ImageBitmap} Its pixels as they are now. */
export const bitmapOf = (source) => host.createBitmap(ImageBitmap.prototype, source);

/** Shows each bitmap at its own size, whatever size the canvas is said to have. */
class ImageBitmapRenderingContext {
  #painter;

  constructor(painter) { this.#painter = painter; }
  get canvas() { return this.#painter.canvas; }

  transferFromImageBitmap(bitmap) {
    if (bitmap !== null && !(bitmap instanceof ImageBitmap)) throw new TypeError('transferFromImageBitmap needs an ImageBitmap or null');
    if (bitmap?.width === 0) throw invalidState('the bitmap has been closed');
    const { width, height } = bitmap ?? this.canvas;
    host.resizeCanvas(this.canvas, width, height);
    if (bitmap) this.#painter.drawImage(bitmap, 0, 0);
    bitmap?.close();
  }
}

/**
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {string} kind
 * @param {object} [options]
 * @returns {object | null} Null if it has a context of another kind, or there is no such kind.
 */
export function contextOf(canvas, kind, options) {
  const offscreen = canvas instanceof OffscreenCanvas;
  const isGpu = Object.hasOwn(GPU_CONTEXTS, kind);
  const isKnown = isGpu || kind === '2d' || kind === 'bitmaprenderer';
  if (offscreen && !isKnown) throw new TypeError(`${kind} is not a kind of context`);
  if (canvas[CONTEXT] || !isKnown) return canvas[KIND] === kind ? canvas[CONTEXT] : null;
  if (isGpu) return lacks('webgl', GPU_CONTEXTS[kind], 'getContext returns null') ?? null;
  const painter = createContext(canvas, offscreen, options);
  const context = kind === '2d' ? painter : new ImageBitmapRenderingContext(painter);
  Object.defineProperties(canvas, { [CONTEXT]: { value: context }, [KIND]: { value: kind } });
  return context;
}

/**
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {unknown} [wanted] A MIME type.
 * @param {unknown} [quality]
 * @returns {Blob | null} Null for a canvas with no pixels.
 */
export function encode(canvas, wanted = 'image/png', quality = undefined) {
  const name = String(wanted).toLowerCase();
  const type = name === 'image/jpeg' || name === 'image/webp' ? name : 'image/png';
  const level = typeof quality === 'number' && quality >= 0 && quality <= 1 ? quality : 0.92;
  const bytes = host.encodeCanvas(canvas, type, level);
  return bytes ? new Blob([bytes], { type }) : null;
}

export class OffscreenCanvas extends EventTarget {
  #width = 0;
  #height = 0;
  #isDetached = false;

  constructor(width, height) {
    requireArguments(arguments, 2);
    super();
    host.createCanvas(this, 0, 0);
    this.#resize(width, height);
  }

  #resize(width, height) {
    const size = [toLong(width), toLong(height)];
    if (size.some((length) => length < 0)) throw new TypeError('a size cannot be negative');
    [this.#width, this.#height] = size;
    host.resizeCanvas(this, ...size);
  }

  #checkAttached() { if (this.#isDetached) throw invalidState('the canvas has been transferred'); }
  get width() { return this.#width; }
  set width(width) { this.#resize(width, this.#height); }
  get height() { return this.#height; }
  set height(height) { this.#resize(this.#width, height); }

  getContext(kind, options) {
    requireArguments(arguments, 1);
    this.#checkAttached();
    return contextOf(this, `${kind}`, options);
  }

  async convertToBlob(options) {
    this.#checkAttached();
    if (!this.#width || !this.#height) throw new DOMException('the canvas has no pixels', 'IndexSizeError');
    if (!this[CONTEXT]) throw invalidState('the canvas has no context');
    const blob = encode(this, options?.type, options?.quality);
    return later(() => blob);
  }

  transferToImageBitmap() {
    if (!this[CONTEXT]) throw invalidState('the canvas has no context');
    const bitmap = bitmapOf(this);
    host.eraseCanvas(this);
    return bitmap;
  }

  /** @returns {OffscreenCanvas} Another that has taken over its pixels. */
  [DETACH]() {
    if (this.#isDetached) throw new DOMException('the canvas has already been transferred', 'DataCloneError');
    if (this[CONTEXT]) throw invalidState('a canvas that has a context cannot be transferred');
    const heir = offscreenOf(this);
    host.createCanvas(this, 0, 0);
    this.#resize(0, 0);
    this.#isDetached = true;
    return heir;
  }
}

/** @param {HTMLCanvasElement | OffscreenCanvas} canvas Of any thread. @returns {OffscreenCanvas} One that shows the same pixels. */
export function offscreenOf(canvas) {
  const offscreen = new OffscreenCanvas(canvas.width, canvas.height);
  host.shareCanvas(offscreen, canvas);
  return offscreen;
}

/** @param {ImageBitmap} bitmap @returns {ImageBitmap} Another with its pixels. */
function copyBitmap(bitmap) {
  if (bitmap.width === 0) throw new DOMException('the bitmap has been closed', 'DataCloneError');
  return bitmapOf(bitmap);
}

defineCloning({
  OffscreenCanvas: { Class: OffscreenCanvas, move: (canvas) => canvas[DETACH](), make: offscreenOf },
  ImageBitmap: {
    Class: ImageBitmap,
    hold: copyBitmap,
    move(bitmap) {
      const copy = copyBitmap(bitmap);
      bitmap.close();
      return copy;
    },
    make: (bitmap) => Object.setPrototypeOf(bitmap, ImageBitmap.prototype),
  },
});
defineHandlers('contextlost contextrestored', OffscreenCanvas.prototype);
exposeClasses({ OffscreenCanvas, ImageBitmap, ImageBitmapRenderingContext });
