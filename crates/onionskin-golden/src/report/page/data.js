// Reads the failures out of the page, and unpacks a frame's pictures and draw calls on demand.

/**
 * @typedef {'actual' | 'expected'} Side
 * @typedef {{width: number, height: number, base: ?[number, Side], shift: number[], data: string}} PackedPicture
 * @typedef {{site: string, call: string, remark: string, hidden?: boolean}} Call
 * @typedef {{kind: string, site: string, call: string, change: string, details: string[],
 *   before: ?number[], after: ?number[]}} Finding
 * @typedef {{summary: string, worst: number[], bounds: number[], findings: Finding[], suspects: Call[]}} Explanation
 * @typedef {{calls: string, layers: ?string, lowest: ?string}} PackedPaint
 * @typedef {{frame: number, actual: PackedPicture, expected: ?PackedPicture,
 *   explanation: ?Explanation, paint: ?PackedPaint}} PackedFrame
 * @typedef {{name: string, folder: string, headline: string, notes: string[], command: ?string, fps: number,
 *   first: number, checked: number[][], differing: number[][], levels: number, ignored: number[][],
 *   labels: Record<Side, string>, frames: PackedFrame[]}} Failure
 * @typedef {{packed: PackedFrame, actual: ImageData, expected: ?ImageData}} Frame
 */

/** Unpacked pictures are kept until they hold this many pixels. */
const KEPT_PIXELS = 80e6;

/** @returns {Failure[]} */
export function readFailures() {
  const failures = [];
  for (const element of document.querySelectorAll('script[type="application/json"]')) {
    const value = JSON.parse(element.textContent);
    if (element.className === 'failure') failures.push({ ...value, frames: [] });
    else failures.at(-1).frames.push(value);
  }
  for (const { frames } of failures) frames.sort((a, b) => a.frame - b.frame);
  return failures;
}

/**
 * @param {string} base64 A zlib stream.
 * @returns {Promise<ArrayBuffer>}
 */
function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).arrayBuffer();
}

/** @type {Map<PackedPicture, Promise<ImageData>>} The least recently used first. */
const pictures = new Map();

/**
 * @param {Failure} failure
 * @param {PackedPicture} packed
 * @returns {Promise<ImageData>}
 */
function pictureOf(failure, packed) {
  const picture = pictures.get(packed) ?? unpackPicture(failure, packed);
  pictures.delete(packed);
  pictures.set(packed, picture);
  let pixels = 0;
  for (const kept of [...pictures.keys()].reverse()) {
    if (pixels > KEPT_PIXELS) pictures.delete(kept);
    pixels += kept.width * kept.height;
  }
  return picture;
}

/**
 * The words are the number of runs, then how many pixels each takes from the base and how many of its own
 * follow, then those pixels.
 * @param {Failure} failure
 * @param {PackedPicture} packed
 * @returns {Promise<ImageData>}
 */
async function unpackPicture(failure, { width, height, base, shift: [dx, dy], data }) {
  const like = base && (await pictureOf(failure, failure.frames.find(({ frame }) => frame === base[0])[base[1]]));
  const from = new Uint32Array(like?.data.buffer ?? 0);
  const words = new Uint32Array(await inflate(data));
  const pixels = new Uint32Array(width * height);
  const offset = dy * width + dx;
  for (let run = 0, at = 0, next = 1 + 2 * words[0]; run < words[0]; run++) {
    const [same, own] = [words[1 + 2 * run], words[2 + 2 * run]];
    if (same) pixels.set(from.subarray(at + offset, at + offset + same), at);
    pixels.set(words.subarray(next, next + own), at + same);
    at += same + own;
    next += own;
  }
  return new ImageData(new Uint8ClampedArray(pixels.buffer), width, height);
}

/**
 * @param {Failure} failure
 * @param {number} index A place among the frames that the report carries.
 * @returns {Promise<Frame>}
 */
export async function unpackFrame(failure, index) {
  const packed = failure.frames[index];
  const actual = await pictureOf(failure, packed.actual);
  return { packed, actual, expected: packed.expected && (await pictureOf(failure, packed.expected)) };
}

/**
 * @param {?ImageData} picture
 * @param {number[]} position
 * @returns {?number[]} Red, green, blue and alpha, or null outside the picture.
 */
export function pixelAt(picture, [x, y]) {
  if (!picture || x < 0 || y < 0 || x >= picture.width || y >= picture.height) return null;
  const start = (y * picture.width + x) * 4;
  return [...picture.data.subarray(start, start + 4)];
}

/** @type {{paint: ?PackedPaint, parts: ?Promise<Array>}} The calls and layers of the frame last asked about. */
let traced = { paint: null, parts: null };

/**
 * @param {PackedPaint} paint
 * @returns {Promise<Array>} Its calls, layers and each pixel's lowest layer; the last two may be null.
 */
async function unpackPaint({ calls, layers, lowest }) {
  const words = async (packed) => packed && new Uint32Array(await inflate(packed));
  return [JSON.parse(new TextDecoder().decode(await inflate(calls))), await words(layers), await words(lowest)];
}

/**
 * @param {Frame} frame
 * @param {number[]} position
 * @returns {Promise<Call[]>} The calls that painted the pixel, the last first.
 */
export async function paintersAt({ packed: { paint, frame: now }, actual }, [x, y]) {
  if (!paint || !pixelAt(actual, [x, y])) return [];
  if (traced.paint !== paint) traced = { paint, parts: unpackPaint(paint) };
  const [calls, layers, lowest] = await traced.parts;
  const painter = ([site, call, frame], remark, hidden) => (
    { site, call, hidden, remark: [frame !== now && `in frame ${frame}`, remark].filter(Boolean).join(', ') });
  if (!layers) {
    const reaches = ([, , , left, top, right, bottom]) => x >= left && y >= top && x < right && y < bottom;
    return calls.filter(reaches).slice(0, 8).map((call) => painter(call, 'its box holds the pixel', false));
  }
  // A layer is two numbers: the layer above it, and twice its call plus one if it is covered.
  const painters = [];
  for (let layer = lowest[y * actual.width + x]; layer; layer = layers[layer * 2]) {
    const hidden = layers[layer * 2 + 1] % 2 === 1;
    painters.unshift(painter(calls[layers[layer * 2 + 1] >>> 1], hidden && 'since covered', hidden));
  }
  return painters;
}

/**
 * @param {Frame} frame
 * @param {Failure} failure Says which differences do not count.
 * @returns {ImageData} The frame dimmed to grey, with each differing pixel in full red. A pixel that only one of
 *   the two pictures has differs.
 */
export function diffPicture({ actual, expected }, { levels, ignored }) {
  const diff = new ImageData(Math.max(actual.width, expected.width), Math.max(actual.height, expected.height));
  const isIgnored = (x, y) => ignored.some(([left, top, w, h]) => x >= left && y >= top && x < left + w && y < top + h);
  const [ours, theirs, out] = [actual.data, expected.data, diff.data];
  for (let y = 0, at = 0; y < diff.height; y++) {
    for (let x = 0; x < diff.width; x++, at += 4) {
      const [inActual, inExpected] = [x < actual.width && y < actual.height, x < expected.width && y < expected.height];
      if (!inActual && !inExpected) continue;
      const [a, e] = [(y * actual.width + x) * 4, (y * expected.width + x) * 4];
      let error = 0;
      for (let c = 0; c < 4; c++) error = Math.max(error, Math.abs(ours[a + c] - theirs[e + c]));
      const differs = inActual !== inExpected || (error > levels && !isIgnored(x, y));
      const grey = 30 + ((ours[a] * 2 + ours[a + 1] * 5 + ours[a + 2]) * ours[a + 3]) / (8 * 255 * 3);
      out[at] = differs ? 255 : grey;
      out[at + 1] = differs ? 0 : grey;
      out[at + 2] = differs ? 64 : grey;
      out[at + 3] = 255;
    }
  }
  return diff;
}
