// `Image` and `loadImage`, from a file, a URL or bytes.
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { types } from 'node:util';
import { Native } from './canvas.js';
import { host } from './world.js';

/** @param {unknown} source @returns {Uint8Array | undefined} */
export function bytesIn(source) {
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  return types.isAnyArrayBuffer(source) ? new Uint8Array(source) : undefined;
}

/** @param {string} url @returns {Promise<Uint8Array>} */
async function download(url) {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: the server answered ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {unknown} source @returns {[Uint8Array | ArrayBuffer | Promise<Uint8Array>, string]} Its bytes, and its name in messages. */
function open(source) {
  const bytes = bytesIn(source);
  if (bytes) return [bytes, 'the buffer'];
  const address = source?.href ?? source;
  if (typeof address !== 'string') throw new TypeError('an image comes from a path, a URL or a buffer');
  if (/^\s*data:/i.test(address)) {
    const file = host.read(address, '');
    if (!file.bytes) throw new Error(file.message);
    return [file.bytes, file.name];
  }
  if (/^\s*https?:\/\//i.test(address)) return [download(address), address];
  const path = address.startsWith('file:') ? fileURLToPath(address) : address;
  // A golden stores the name, and must not depend on where the project lies.
  return [readFileSync(path), basename(path)];
}

export class Image extends Native {
  /** @type {((...args: unknown[]) => void) | null} */
  onload = null;
  /** @type {((error: Error) => void) | null} */
  onerror = null;
  width = 0;
  height = 0;
  #source = '';
  #size = [0, 0];
  /** @type {Promise<void> | null} The download under way. */
  #download = null;
  /** @type {Error | null} */
  #failure = null;
  #isAwaited = false;

  constructor(width = 0, height = 0) {
    super();
    Object.assign(this, { width, height });
    host.emptyImage(this, false);
  }

  get naturalWidth() { return this.#size[0]; }
  get naturalHeight() { return this.#size[1]; }
  get complete() { return !this.#download; }
  get src() { return this.#source; }

  /** As in `canvas`, all but a download has loaded when this returns. A failure that nothing hears of is a warning. */
  set src(source) {
    [this.#source, this.#download, this.#failure] = [source, null, null];
    this.#show([0, 0]);
    host.emptyImage(this, false);
    if (source === '') return;
    this.#settle(() => {
      const [bytes, name] = open(source);
      if (bytes.then) this.#await(bytes, name);
      else this.#decode(bytes, name);
    });
  }

  /** @param {number[]} size */
  #show(size) { [this.width, this.height] = this.#size = size; }

  /** @param {Uint8Array | ArrayBuffer} bytes @param {string} name */
  #decode(bytes, name) {
    const { size, message } = host.decodeImage(this, bytes, name, '', true);
    if (!size) throw new Error(message);
    this.#show(size);
  }

  /** @param {Promise<Uint8Array>} bytes @param {string} name */
  #await(bytes, name) {
    const finish = (load) => {
      if (this.#download !== current) return;
      this.#download = null;
      this.#settle(load);
    };
    const current = bytes.then((found) => finish(() => this.#decode(found, name)), (error) => finish(() => { throw error; }));
    this.#download = current;
  }

  /** @param {() => void} load Runs it, and then the handler for how it went. */
  #settle(load) {
    const source = this.#source;
    try {
      load();
    } catch (error) {
      host.emptyImage(this, true);
      this.#failure = error;
    }
    if (this.#download) return;
    const [failure, handler] = [this.#failure, this.#failure ? 'onerror' : 'onload'];
    const tell = () => (failure ? this.onerror(failure) : this.onload());
    if (typeof this[handler] === 'function') return void tell();
    // Code for browsers sets its handlers after the source.
    Promise.resolve().then(() => {
      if (this.#source !== source) return;
      if (typeof this[handler] === 'function') tell();
      else if (failure && !this.#isAwaited) process.emitWarning(failure.message, 'OnionskinWarning');
    });
  }

  async decode() {
    this.#isAwaited = true;
    await this.#download;
    if (!this.naturalWidth) throw this.#failure ?? new Error('the image has no source');
  }

  [Symbol.for('nodejs.util.inspect.custom')]() {
    const source = typeof this.#source === 'string' && this.#source ? ` ${this.#source.slice(0, 200)}` : '';
    return `[Image:${this.width}x${this.height}${source}${this.complete ? ' complete' : ''}]`;
  }

  get [Symbol.toStringTag]() { return 'HTMLImageElement'; }
}

/** @param {any} source Whatever `src` takes, or another image, a `Blob` or a stream. @returns {Promise<Image>} */
export async function loadImage(source) {
  if (source instanceof Image) source = source.src;
  else if (source?.arrayBuffer) source = await source.arrayBuffer();
  else if (source?.[Symbol.asyncIterator]) source = await buffer(source);
  const image = new Image();
  image.src = source;
  await image.decode();
  return image;
}
