// `Canvas`, as `canvas` and `@napi-rs/canvas` have it.
import { Blob } from 'node:buffer';
import { ReadableStream } from 'node:stream/web';
import { contextFor, refuse } from './classes.js';
import { JPEGStream, PNGStream, browserFormatOf, dataUrl, encodeLater, encodeNow, formatOf } from './files.js';
import { host } from './world.js';

const DEFAULT_SIZE = { width: 300, height: 150 };

/** A class whose objects can hold native data. */
export class Native {
  constructor() { return host.createObject(new.target.prototype); }
}

/** @param {unknown} value @param {'width' | 'height'} side @returns {number} As a `<canvas>` takes it. */
const lengthOf = (value, side) => (value >>> 0 < 2 ** 31 ? value >>> 0 : DEFAULT_SIZE[side]);

/**
 * @template T
 * @param {Promise<T>} promise
 * @param {(error: Error | null, result?: T) => void} callback What it throws is uncaught, and no rejection.
 */
function callBack(promise, callback) {
  promise.then((result) => process.nextTick(callback, null, result), (error) => process.nextTick(callback, error));
}

export class Canvas extends Native {
  #width = 0;
  #height = 0;
  /** @type {CanvasRenderingContext2D | null} */
  #context = null;

  /** @param {number} [width] @param {number} [height] @param {string | number} [type] */
  constructor(width = DEFAULT_SIZE.width, height = DEFAULT_SIZE.height, type = undefined) {
    if (type === 'pdf') refuse('PDF output; it only makes pixels');
    if (type === 'svg' || typeof type === 'number') refuse('SVG output; it only makes pixels');
    super();
    host.createCanvas(this, 0, 0);
    this.#resize(lengthOf(width, 'width'), lengthOf(height, 'height'));
  }

  /** @param {number} width @param {number} height */
  #resize(width, height) {
    host.checkCanvasSize(width, height);
    host.resizeCanvas(this, width, height);
    [this.#width, this.#height] = [width, height];
  }

  get width() { return this.#width; }
  set width(width) { this.#resize(lengthOf(width, 'width'), this.#height); }
  get height() { return this.#height; }
  set height(height) { this.#resize(this.#width, lengthOf(height, 'height')); }
  get stride() { return this.#width * 4; }
  get context() { return this.#context ?? undefined; }
  get type() { return 'image'; }

  getContext(kind, options) {
    return kind === '2d' ? (this.#context ??= contextFor(this, options)) : null;
  }

  toBuffer(...args) {
    if (typeof args[0] !== 'function') return encodeNow(this, formatOf(...args));
    return callBack(encodeLater(this, formatOf(...args.slice(1))), args[0]);
  }

  toDataURL(...args) {
    const callback = typeof args.at(-1) === 'function' ? args.pop() : null;
    const format = browserFormatOf(...args);
    return callback ? callBack(this.toDataURLAsync(...args), callback) : dataUrl(encodeNow(this, format), format);
  }

  async toDataURLAsync(type, quality) {
    const format = browserFormatOf(type, quality);
    return dataUrl(await encodeLater(this, format), format);
  }

  async convertToBlob(options) {
    const format = browserFormatOf(options?.type ?? options?.mime, options?.quality);
    return new Blob([await encodeLater(this, format)], { type: format.type });
  }

  toBlob(callback, type, quality) {
    if (typeof callback !== 'function') throw new TypeError('toBlob needs a function');
    callBack(this.convertToBlob({ type, quality }), (error, blob) => callback(blob?.size ? blob : null));
  }

  async encode(format, options) { return encodeLater(this, formatOf(format, options)); }
  encodeSync(format, options) { return encodeNow(this, formatOf(format, options)); }
  data() { return encodeNow(this, formatOf('data')); }
  createPNGStream(options) { return new PNGStream(this, options); }
  createJPEGStream(options) { return new JPEGStream(this, options); }
  pngStream(options) { return this.createPNGStream(options); }
  jpegStream(options) { return this.createJPEGStream(options); }
  createPDFStream() { refuse('PDF output; it only makes pixels'); }

  encodeStream(format, options) {
    const bytes = encodeLater(this, formatOf(format, options));
    return new ReadableStream({
      async start(stream) {
        stream.enqueue(await bytes);
        stream.close();
      },
    });
  }

  [Symbol.for('nodejs.util.inspect.custom')]() { return `[Canvas ${this.#width}x${this.#height}]`; }
  get [Symbol.toStringTag]() { return 'HTMLCanvasElement'; }
}
