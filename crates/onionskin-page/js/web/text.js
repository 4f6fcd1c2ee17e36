// `TextEncoder` and `TextDecoder`.
import { exposeClasses, host } from '../core/host.js';
import { concatenate, toBytes } from './blob.js';

/** No encoding takes more bytes than this, and one more, for a character. */
const LONGEST_TAIL = 3;

export class TextEncoder {
  get encoding() { return 'utf-8'; }
  encode(text = '') { return toBytes(`${text}`); }

  encodeInto(text, destination) {
    const bytes = this.encode(text);
    let written = Math.min(bytes.length, destination.length);
    while ((bytes[written] & 0xc0) === 0x80) written -= 1;
    destination.set(bytes.subarray(0, written));
    return { read: written === bytes.length ? `${text}`.length : host.decodeExactly(bytes.slice(0, written), 'utf-8', false).length, written };
  }
}

export class TextDecoder {
  /** The start of a character that the last piece of a stream ended in. */
  #tail = new Uint8Array(0);
  #isAtStart = true;

  constructor(label = 'utf-8', options = undefined) {
    const encoding = host.encodingName(`${label}`)?.toLowerCase();
    if (!encoding) throw new RangeError(`${label} is not an encoding`);
    Object.assign(this, { encoding, fatal: Boolean(options?.fatal), ignoreBOM: Boolean(options?.ignoreBOM) });
  }

  decode(piece = new Uint8Array(0), options = undefined) {
    if (typeof piece !== 'object') throw new TypeError('decode needs a buffer or a view of one');
    const bytes = this.#tail.length > 0 ? concatenate([this.#tail, piece]) : toBytes(piece);
    const upTo = (end, isFatal) => (end > 0 ? host.decodeExactly(bytes.subarray(0, end), this.encoding, isFatal) : '');
    const ends = options?.stream ? Array.from({ length: LONGEST_TAIL + 1 }, (_, held) => Math.max(0, bytes.length - held)) : [];
    const end = ends.find((length) => !upTo(length, false).endsWith('\ufffd')) ?? bytes.length;
    const text = upTo(end, this.fatal);
    const dropsMark = this.#isAtStart && !this.ignoreBOM && text?.startsWith('\ufeff');
    [this.#tail, this.#isAtStart] = [bytes.slice(end), !options?.stream || (this.#isAtStart && !text)];
    if (text === undefined) throw new TypeError(`the data is not valid ${this.encoding}`);
    return dropsMark ? text.slice(1) : text;
  }
}

exposeClasses({ TextEncoder, TextDecoder });
