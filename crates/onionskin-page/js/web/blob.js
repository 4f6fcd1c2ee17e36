// Bytes and text: `Blob`, `File`, `FileReader`, `TextEncoder` and `TextDecoder`.
import { exposeClasses, host } from '../core/host.js';
import { later, queueLoad } from '../core/tasks.js';
import { ProgressEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';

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

/** @param {Blob} blob */
export const toDataUrl = (blob) => `data:${blob.type || 'application/octet-stream'};base64,${toBytes(blob).toBase64()}`;

export class Blob {
  constructor(parts = [], options = {}) {
    const pieces = [...parts].map(toBytes);
    const bytes = new Uint8Array(pieces.reduce((total, piece) => total + piece.length, 0));
    let offset = 0;
    for (const piece of pieces) {
      bytes.set(piece, offset);
      offset += piece.length;
    }
    this[BYTES] = bytes.buffer;
    this.type = String(options?.type ?? '').toLowerCase();
  }

  get size() { return this[BYTES].byteLength; }
  slice(start, end, type) { return new Blob([this[BYTES].slice(start, end)], { type }); }
  arrayBuffer() { return later(() => this[BYTES].slice(0)); }
  bytes() { return later(() => toBytes(this).slice()); }
  text() { return later(() => host.decodeText(this[BYTES])); }
}

export class File extends Blob {
  constructor(parts, name, options) {
    super(parts, options);
    this.name = String(name);
  }
}

class FileReader extends EventTarget {
  readyState = 0;
  result = null;
  error = null;

  #deliver(result) {
    this.readyState = 1;
    queueLoad(() => {
      Object.assign(this, { result, readyState: 2 });
      for (const type of ['load', 'loadend']) fire(this, type, {}, ProgressEvent);
    });
  }

  readAsArrayBuffer(blob) { this.#deliver(bytesOfBlob(blob).slice(0)); }
  readAsText(blob, label) { this.#deliver(host.decodeText(bytesOfBlob(blob), label)); }
  readAsBinaryString(blob) { this.#deliver(Array.from(toBytes(blob), (byte) => String.fromCharCode(byte)).join('')); }
  readAsDataURL(blob) { this.#deliver(toDataUrl(blob)); }
}

export class FileReaderSync {}

class TextEncoder {
  encoding = 'utf-8';

  encode(text = '') { return toBytes(String(text)); }
}

class TextDecoder {
  constructor(label = 'utf-8') { this.encoding = label; }
  decode(bytes = '') { return host.decodeText(toBytes(bytes), this.encoding); }
}

defineHandlers('load loadend error progress', FileReader.prototype);
exposeClasses({ Blob, File, FileReader, TextEncoder, TextDecoder });
