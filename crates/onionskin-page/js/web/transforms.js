// The streams that convert text, and those that compress.
import { exposeClasses, host } from '../core/host.js';
import { concatenate, toBytes } from './blob.js';
import { TransformStream } from './streams.js';
import { TextDecoder, TextEncoder } from './text.js';

/** @param {TransformStreamDefaultController} controller @param {string | Uint8Array} chunk */
const pass = (controller, chunk) => chunk.length > 0 && controller.enqueue(chunk);

class TextDecoderStream extends TransformStream {
  constructor(label, options) {
    const decoder = new TextDecoder(label, options);
    super({
      transform: (chunk, controller) => pass(controller, decoder.decode(chunk, { stream: true })),
      flush: (controller) => pass(controller, decoder.decode()),
    });
  }
}

class TextEncoderStream extends TransformStream {
  constructor() { super({ transform: (chunk, controller) => pass(controller, new TextEncoder().encode(chunk)) }); }
}

/** @param {boolean} packs @returns {Function} A stream that works once it has all its input. */
const zlibStream = (packs) => class extends TransformStream {
  constructor(format) {
    if (!['gzip', 'deflate', 'deflate-raw'].includes(format)) throw new TypeError(`${format} is not a format of compression`);
    const chunks = [];
    super({
      transform: (chunk) => chunks.push(toBytes(chunk).slice()),
      flush: (controller) => pass(controller, new Uint8Array(host.zlib(concatenate(chunks), format, packs))),
    });
  }
};

exposeClasses({ TextDecoderStream, TextEncoderStream, CompressionStream: zlibStream(true), DecompressionStream: zlibStream(false) });
