// Reads the failures out of the page, and unpacks a frame's pictures and draw calls on demand.

/**
 * @typedef {{width: number, height: number, xor: boolean, data: string}} PackedPicture
 * @typedef {{site: string, call: string, remark: string, hidden?: boolean}} Call
 * @typedef {{summary: string, worst: number[], bounds: number[], suspects: Call[]}} Explanation
 * @typedef {{calls: string, layers: string, lowest: string}} PackedPaint
 * @typedef {{frame: number, actual: PackedPicture, expected: ?PackedPicture,
 *   explanation: ?Explanation, paint: ?PackedPaint}} PackedFrame
 * @typedef {{name: string, headline: string, notes: string[], command: string, fps: number,
 *   first: number, checked: number[][], differing: number[][], levels: number,
 *   ignored: number[][], frames: PackedFrame[]}} Failure
 * @typedef {{packed: PackedFrame, actual: ImageData, expected: ?ImageData}} Frame
 */

/** @returns {Failure[]} */
export function readFailures() {
  const failures = [];
  for (const element of document.querySelectorAll('script[type="application/json"]')) {
    const value = JSON.parse(element.textContent);
    if (element.className === 'failure') failures.push({ ...value, frames: [] });
    else failures.at(-1).frames.push(value);
  }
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

/**
 * @param {PackedPicture} packed
 * @param {() => Promise<ImageData>} like The picture that it may have been XORed with.
 * @returns {Promise<ImageData>}
 */
async function unpackPicture(packed, like) {
  const buffer = await inflate(packed.data);
  if (packed.xor) {
    const pixels = new Uint32Array(buffer);
    const other = new Uint32Array((await like()).data.buffer);
    for (let i = 0; i < pixels.length; i++) pixels[i] ^= other[i];
  }
  return new ImageData(new Uint8ClampedArray(buffer), packed.width, packed.height);
}

/** @type {{failure: ?Failure, picture: ?Promise<ImageData>}} The first picture of the failure in view. */
let base = { failure: null, picture: null };

/**
 * @param {Failure} failure
 * @param {number} index A place among the frames that the report carries.
 * @returns {Promise<Frame>}
 */
export async function unpackFrame(failure, index) {
  if (base.failure !== failure) base = { failure, picture: unpackPicture(failure.frames[0].actual, null) };
  const { picture } = base;
  const packed = failure.frames[index];
  const actual = await unpackPicture(packed.actual, () => picture);
  const expected = packed.expected && (await unpackPicture(packed.expected, async () => actual));
  return { packed, actual, expected };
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

/**
 * @param {Frame} frame
 * @param {number[]} position
 * @returns {Promise<Call[]>} The calls that painted the pixel, the last first.
 */
export async function paintersAt({ packed: { paint, frame: now }, actual }, [x, y]) {
  if (!paint || !pixelAt(actual, [x, y])) return [];
  const [callBytes, layerBytes, lowestBytes] = await Promise.all([paint.calls, paint.layers, paint.lowest].map(inflate));
  const calls = JSON.parse(new TextDecoder().decode(callBytes));
  // A layer is two numbers: the layer above it, and twice its call plus one if it is covered.
  const layers = new Uint32Array(layerBytes);
  const painters = [];
  for (let layer = new Uint32Array(lowestBytes)[y * actual.width + x]; layer; layer = layers[layer * 2]) {
    const [site, call, frame] = calls[layers[layer * 2 + 1] >>> 1];
    const hidden = layers[layer * 2 + 1] % 2 === 1;
    const remark = [frame !== now && `in frame ${frame}`, hidden && 'since covered'].filter(Boolean).join(', ');
    painters.unshift({ site, call, remark, hidden });
  }
  return painters;
}

/**
 * @param {Frame} frame
 * @param {Failure} failure Says which differences do not count.
 * @returns {ImageData} The actual picture dimmed to grey, with each differing pixel in full red.
 */
export function diffPicture({ actual, expected }, { levels, ignored }) {
  const { width, height, data } = actual;
  const diff = new ImageData(width, height);
  const isIgnored = (x, y) => ignored.some(([left, top, w, h]) => x >= left && y >= top && x < left + w && y < top + h);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at += 4) {
      let error = x < expected.width && y < expected.height ? 0 : 256;
      const other = (y * expected.width + x) * 4;
      for (let c = 0; c < 4 && error < 256; c++) error = Math.max(error, Math.abs(data[at + c] - expected.data[other + c]));
      const differs = error > levels && !isIgnored(x, y);
      const grey = 30 + ((data[at] * 2 + data[at + 1] * 5 + data[at + 2]) * data[at + 3]) / (8 * 255 * 3);
      diff.data[at] = differs ? 255 : grey;
      diff.data[at + 1] = differs ? 0 : grey;
      diff.data[at + 2] = differs ? 64 : grey;
      diff.data[at + 3] = 255;
    }
  }
  return diff;
}
