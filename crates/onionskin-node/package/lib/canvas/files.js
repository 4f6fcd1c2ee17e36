// A canvas as a file, in each of the ways that `canvas` and `@napi-rs/canvas` ask for one.
import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import { refuse } from './classes.js';
import { canvases, host, warnOfProblems } from './world.js';

/** @typedef {{type: string, quality: number, resolution?: number}} Format A MIME type, or `raw` or `data`; a quality from 0 to 1; a PNG's pixels to the inch. */

const FILES = ['image/png', 'image/jpeg', 'image/webp'];
const PIXELS = ['raw', 'data'];
const PNG = { type: 'image/png', quality: 1 };

/**
 * @param {unknown} name A MIME type, or a word such as `png`.
 * @param {unknown} [options] `{quality}` from 0 to 1, as in `canvas`, or a number from 0 to 100, as in `@napi-rs/canvas`.
 * @returns {Format}
 */
export function formatOf(name = 'image/png', options = undefined) {
  const word = String(name).toLowerCase().replace(/^image\//, '').replace('jpg', 'jpeg');
  const type = PIXELS.includes(word) ? word : `image/${word}`;
  if (![...FILES, ...PIXELS].includes(type)) refuse(`writing ${name}; it writes ${FILES.join(', ')} and raw`);
  if (options?.palette) refuse('a palette of your own; a PNG of 256 colours or fewer gets one by itself');
  const given = typeof options === 'number' ? options : options?.quality ?? 0.92;
  if (!(given >= 0 && given <= 100)) throw new RangeError(`the quality is ${given}, but must be from 0 to 1, or to 100`);
  return { type, quality: given > 1 ? given / 100 : given, resolution: type === 'image/png' ? options?.resolution : undefined };
}

/**
 * As `formatOf`, by a browser's rules: an unknown type is PNG, and a quality out of range is the default.
 * @param {unknown} [name]
 * @param {any} [options]
 * @returns {Format}
 */
export function browserFormatOf(name, options) {
  const [type, quality] = [String(name).toLowerCase(), options?.quality ?? options];
  if (/pdf|svg/.test(type)) return formatOf(name);
  return FILES.includes(type) ? formatOf(type, typeof quality === 'number' && quality >= 0 && quality <= 1 ? quality : undefined) : PNG;
}

/** @param {Buffer} png @param {number | undefined} perInch @returns {Buffer} With a `pHYs` chunk after its header. */
function withResolution(png, perInch) {
  if (!(perInch > 0) || png.length === 0) return png;
  const [chunk, headerEnd] = [Buffer.from('\0\0\0\x09pHYsXXXXYYYY\x01CRC.', 'latin1'), 33];
  for (const at of [8, 12]) chunk.writeUInt32BE(Math.round(perInch / 0.0254), at);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, 17)), 17);
  return Buffer.concat([png.subarray(0, headerEnd), chunk, png.subarray(headerEnd)]);
}

/** @param {object} canvas @param {Format} format @returns {Buffer} It is empty for a canvas with no pixels. */
export function encodeNow(canvas, { type, quality, resolution }) {
  const bytes = host.encodeCanvas(canvas, type, quality);
  warnOfProblems();
  return bytes ? withResolution(Buffer.from(bytes), resolution) : Buffer.alloc(0);
}

/** @param {object} canvas @param {Format} format @returns {Promise<Buffer>} The canvas as it is now, encoded on another thread. */
export async function encodeLater(canvas, { type, quality, resolution }) {
  host.wakeCanvas(canvas);
  const bytes = canvases.encode(canvas, type, quality);
  warnOfProblems();
  return withResolution(await bytes, resolution);
}

/** @param {Buffer} bytes @param {Format} format */
export const dataUrl = (bytes, { type }) => (bytes.length > 0 ? `data:${type};base64,${bytes.toString('base64')}` : 'data:,');

class FileStream extends Readable {
  /** @param {object} canvas @param {Format} format */
  constructor(canvas, format) {
    super({ read() {} });
    encodeLater(canvas, format).then((bytes) => {
      this.push(bytes);
      this.push(null);
    }, (error) => this.destroy(error));
  }
}

export class PNGStream extends FileStream {
  constructor(canvas, options) { super(canvas, formatOf('png', options)); }
}

export class JPEGStream extends FileStream {
  constructor(canvas, options) { super(canvas, formatOf('jpeg', options)); }
}
