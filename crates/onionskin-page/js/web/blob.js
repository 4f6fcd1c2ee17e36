// `Blob`, `File` and `FileReader`.
import { dateNow } from '../core/clock.js';
import { exposeClasses, host, mixin } from '../core/host.js';
import { later, queueLoad } from '../core/tasks.js';
import { ProgressEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';
import { streamOf } from './streams.js';

const BYTES = Symbol('bytes');

/** @param {Blob} blob @returns {ArrayBuffer} Shared with the blob, so not to be handed to the page. */
export function bytesOfBlob(blob) {
  if (!(blob instanceof Blob)) throw new TypeError('the argument is not a Blob');
  return blob[BYTES];
}

/** @param {unknown} part A blob, a buffer, a view of one, or text. @returns {Uint8Array} */
export function toBytes(part) {
  if (ArrayBuffer.isView(part)) return new Uint8Array(part.buffer, part.byteOffset, part.byteLength);
  return new Uint8Array(part instanceof ArrayBuffer ? part : part?.[BYTES] ?? host.encodeText(part));
}

/** @param {unknown[]} parts Each as for `toBytes`. @returns {Uint8Array} A copy of them all. */
export function concatenate(parts) {
  const pieces = parts.map(toBytes);
  const bytes = new Uint8Array(pieces.reduce((total, piece) => total + piece.length, 0));
  let offset = 0;
  for (const piece of pieces) {
    bytes.set(piece, offset);
    offset += piece.length;
  }
  return bytes;
}

/** @param {Blob} blob */
export const toDataUrl = (blob) => `data:${blob.type || 'application/octet-stream'};base64,${toBytes(blob).toBase64()}`;

export class Blob {
  constructor(parts = [], options = {}) {
    this[BYTES] = concatenate([...parts]).buffer;
    this.type = String(options?.type ?? '').toLowerCase();
  }

  get size() { return this[BYTES].byteLength; }
  slice(start, end, type) { return new Blob([this[BYTES].slice(start, end)], { type }); }
  arrayBuffer() { return later(() => this[BYTES].slice(0)); }
  bytes() { return later(() => toBytes(this).slice()); }
  stream() { return streamOf(toBytes(this)); }
  text() { return later(() => host.decodeText(this[BYTES])); }
}

export class File extends Blob {
  constructor(parts, name, options) {
    super(parts, options);
    Object.assign(this, { name: String(name), lastModified: options?.lastModified ?? dateNow() });
  }
}

/** Only a worker is shown this class. */
export class FileReaderSync {
  readAsArrayBuffer(blob) { return bytesOfBlob(blob).slice(0); }
  readAsText(blob, label) { return host.decodeText(bytesOfBlob(blob), label); }
  readAsBinaryString(blob) { return Array.from(toBytes(blob), (byte) => String.fromCharCode(byte)).join(''); }
  readAsDataURL(blob) { return toDataUrl(blob); }
}

const STATES = { EMPTY: 0, LOADING: 1, DONE: 2 };

class FileReader extends EventTarget {
  readyState = STATES.EMPTY;
  result = null;
  error = null;
  /** @type {object | null} Stands for the read under way. */
  #request = null;

  #finish(result, types, size) {
    Object.assign(this, { result, readyState: STATES.DONE });
    this.#request = null;
    for (const type of types) fire(this, type, { lengthComputable: true, loaded: size, total: size }, ProgressEvent);
  }

  abort() { if (this.#request) this.#finish(null, ['abort', 'loadend'], 0); }

  static {
    for (const name of ['readAsArrayBuffer', 'readAsText', 'readAsBinaryString', 'readAsDataURL']) {
      this.prototype[name] = function read(blob, label) {
        const [result, request] = [FileReaderSync.prototype[name](blob, label), (this.#request = {})];
        this.readyState = STATES.LOADING;
        queueLoad(() => this.#request === request && this.#finish(result, ['loadstart', 'progress', 'load', 'loadend'], blob.size));
      };
    }
  }
}

mixin(STATES, FileReader, FileReader.prototype);
defineHandlers('loadstart progress load loadend abort error', FileReader.prototype);
exposeClasses({ Blob, File, FileReader });
