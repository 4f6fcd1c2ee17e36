// `<canvas>` and `OffscreenCanvas`: their size, their context, and their pixels as a file.
import { exposeClasses, host, requireArguments } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { invoke, later, queueLoad } from '../core/tasks.js';
import { fontSize, valueOf } from '../css/values.js';
import { writeAttribute } from '../dom/element.js';
import { EventTarget } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED } from '../dom/tree.js';
import { HTMLElement, defineElements } from '../html/element.js';
import { Blob, toDataUrl } from '../web/blob.js';
import { createContext } from './context.js';
import { toLong } from './image-data.js';

const DEFAULT_SIZE = { width: 300, height: 150 };
const LARGEST = 2 ** 31 - 1;
const OTHER_CONTEXTS = {
  webgl: 'WebGL', webgl2: 'WebGL', 'experimental-webgl': 'WebGL', webgpu: 'WebGPU', bitmaprenderer: 'the bitmaprenderer context',
};
const CONTEXT = Symbol('context');

/** @param {HTMLCanvasElement} canvas */
export const hasContext = (canvas) => CONTEXT in canvas;

/** @param {HTMLCanvasElement} canvas Tells its context what `1em` and `inherit` mean. */
function inheritText(canvas) {
  const size = canvas.isConnected ? fontSize(canvas) : 10;
  host.inheritText.call(canvas[CONTEXT], size, valueOf(canvas, 'direction') === 'rtl', canvas.closest('[lang]')?.lang ?? '');
}

/** @this {HTMLCanvasElement | OffscreenCanvas} */
function getContext(kind, options) {
  requireArguments(arguments, 1);
  const offscreen = this instanceof OffscreenCanvas;
  if (`${kind}` === '2d') {
    if (this[CONTEXT]) return this[CONTEXT];
    Object.defineProperty(this, CONTEXT, { value: createContext(this, offscreen, options) });
    if (!offscreen) inheritText(this);
    return this[CONTEXT];
  }
  if (Object.hasOwn(OTHER_CONTEXTS, kind)) lacks('webgl', OTHER_CONTEXTS[kind], 'getContext returns null');
  else if (offscreen) throw new TypeError(`${kind} is not a kind of context`);
  return null;
}

/**
 * @param {HTMLCanvasElement | OffscreenCanvas} canvas
 * @param {unknown} [wanted] A MIME type.
 * @param {unknown} [quality]
 * @returns {Blob | null} Null for a canvas with no pixels.
 */
function encode(canvas, wanted = 'image/png', quality = undefined) {
  const name = String(wanted).toLowerCase();
  if (name === 'image/webp') lacks(undefined, 'writing WebP', 'a PNG is written');
  const type = name === 'image/jpeg' ? name : 'image/png';
  const level = typeof quality === 'number' && quality >= 0 && quality <= 1 ? quality : 0.92;
  const bytes = host.encodeCanvas(canvas, type === 'image/jpeg' ? level : undefined);
  return bytes ? new Blob([bytes], { type }) : null;
}

export class HTMLCanvasElement extends HTMLElement {
  #size = { ...DEFAULT_SIZE };

  constructor(id) {
    super(id);
    host.createCanvas(this, this.#size.width, this.#size.height);
  }

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'dir' || name === 'lang') this[CONNECTED]();
    if (name !== 'width' && name !== 'height') return;
    const length = parseInt(value, 10);
    this.#size[name] = length >= 0 && length <= LARGEST ? length + 0 : DEFAULT_SIZE[name];
    host.resizeCanvas(this, this.#size.width, this.#size.height);
  }

  [CONNECTED]() {
    super[CONNECTED]();
    if (this[CONTEXT]) inheritText(this);
  }

  #resize(name, length) { writeAttribute(this, name, String(length >>> 0 > LARGEST ? DEFAULT_SIZE[name] : length >>> 0)); }
  get width() { return this.#size.width; }
  set width(width) { this.#resize('width', width); }
  get height() { return this.#size.height; }
  set height(height) { this.#resize('height', height); }

  toDataURL(type, quality) {
    const blob = encode(this, type, quality);
    return blob ? toDataUrl(blob) : 'data:,';
  }

  toBlob(callback, type, quality) {
    if (typeof callback !== 'function') throw new TypeError('toBlob needs a function');
    const blob = encode(this, type, quality);
    queueLoad(() => invoke(callback, undefined, [blob]));
  }

  transferControlToOffscreen() {
    if (this[CONTEXT]) throw new DOMException('the canvas already has a context', 'InvalidStateError');
    const offscreen = new OffscreenCanvas(this.width, this.height);
    host.shareCanvas(offscreen, this);
    return offscreen;
  }
}

export class OffscreenCanvas extends EventTarget {
  #width = 0;
  #height = 0;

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

  get width() { return this.#width; }
  set width(width) { this.#resize(width, this.#height); }
  get height() { return this.#height; }
  set height(height) { this.#resize(this.#width, height); }

  convertToBlob(options) {
    const blob = encode(this, options?.type, options?.quality);
    return later(() => {
      if (!blob) throw new DOMException('the canvas has no pixels', 'IndexSizeError');
      return blob;
    });
  }

  transferToImageBitmap() {
    if (!this[CONTEXT]) throw new DOMException('the canvas has no context', 'InvalidStateError');
    const bitmap = bitmapOf(this);
    host.eraseCanvas(this);
    return bitmap;
  }
}

export class ImageBitmap {
  constructor() { throw new TypeError('Illegal constructor'); }
  get width() { return host.bitmapLength(this, false); }
  get height() { return host.bitmapLength(this, true); }
  close() { host.emptyImage(this, true); }
}

/** @param {object} source An image, bitmap or canvas. @returns {ImageBitmap} Its pixels as they are now. */
export const bitmapOf = (source) => host.createBitmap(ImageBitmap.prototype, source);

HTMLCanvasElement.prototype.getContext = getContext;
OffscreenCanvas.prototype.getContext = getContext;
defineElements({ HTMLCanvasElement: [HTMLCanvasElement, 'canvas'] });
exposeClasses({ OffscreenCanvas, ImageBitmap });
