// `ImageData`, and the context's methods that read and write it.
import { exposeClasses, host, requireArguments } from '../core/host.js';
import { lacks } from '../core/notices.js';

const MOST_BYTES = 2 ** 31 - 1;
const COLOR_SPACES = ['srgb', 'srgb-linear', 'display-p3', 'display-p3-linear'];

/**
 * Converts as Web IDL's `[EnforceRange] long` does.
 * @param {unknown} value
 */
export function toLong(value) {
  const number = Math.trunc(+value);
  if (!(number >= -(2 ** 31) && number < 2 ** 31)) throw new TypeError(`${value} is not a 32-bit whole number`);
  return number + 0;
}

/**
 * Reports a request for anything but 8-bit sRGB.
 * @param {{colorSpace?: string, pixelFormat?: string, colorType?: string}} [options]
 */
export function checkColorOptions(options) {
  const { colorSpace = 'srgb', pixelFormat = 'rgba-unorm8', colorType = 'unorm8' } = options ?? {};
  if (!COLOR_SPACES.includes(colorSpace)) throw new TypeError(`${colorSpace} is not a colour space`);
  if (!['rgba-unorm8', 'rgba-float16', 'rgba-float32'].includes(pixelFormat)) throw new TypeError(`${pixelFormat} is not a pixel format`);
  if (colorSpace !== 'srgb') lacks('color-space', `the colour space ${colorSpace}`, 'sRGB is used');
  if (pixelFormat !== 'rgba-unorm8' || colorType !== 'unorm8') lacks('color-space', 'floating-point colour', '8 bits a channel are used');
}

/** @param {number} width @param {number} height */
function checkNotEmpty(width, height) {
  if (!width || !height) throw new DOMException('the width and height must not be zero', 'IndexSizeError');
}

export class ImageData {
  #data;
  #width;

  constructor(first, second, third, fourth) {
    requireArguments(arguments, 2);
    const hasData = first instanceof Uint8ClampedArray;
    if (!hasData && arguments.length > 3) throw new TypeError('the data must be a Uint8ClampedArray');
    const options = hasData ? fourth : third;
    if (options !== undefined && typeof options !== 'object') throw new TypeError('the settings must be an object');
    checkColorOptions(options);
    this.#width = (hasData ? second : first) >>> 0;
    this.#data = hasData ? this.#adopt(first, third) : this.#allocate(second >>> 0);
  }

  #allocate(height) {
    checkNotEmpty(this.#width, height);
    if (this.#width * height * 4 > MOST_BYTES) throw new DOMException('the image data is too large', 'IndexSizeError');
    return new Uint8ClampedArray(this.#width * height * 4);
  }

  #adopt(data, height) {
    if (data.length === 0 || data.length % 4) throw new DOMException('the data is not a whole number of pixels', 'InvalidStateError');
    const rows = data.length / 4 / this.#width;
    if (!Number.isInteger(rows) || (height !== undefined && height >>> 0 !== rows)) {
      throw new DOMException('the data does not have that width and height', 'IndexSizeError');
    }
    return data;
  }

  get data() { return this.#data; }
  get width() { return this.#width; }
  get height() { return this.#data.length / 4 / this.#width; }
  get colorSpace() { return 'srgb'; }
  get pixelFormat() { return 'rgba-unorm8'; }
}

/** Members of a 2D context. */
export const pixelMembers = {
  createImageData(first, height, options) {
    host.checkContext.call(this);
    if (arguments.length > 1) return new ImageData(Math.abs(toLong(first)), Math.abs(toLong(height)), options);
    if (!(first instanceof ImageData)) throw new TypeError('createImageData needs an ImageData, or a width and a height');
    return new ImageData(first.width, first.height);
  },

  getImageData(left, top, across, down, options) {
    requireArguments(arguments, 4);
    const [x, y, width, height] = [toLong(left), toLong(top), toLong(across), toLong(down)];
    checkNotEmpty(width, height);
    if (Math.abs(width * height) * 4 > MOST_BYTES) throw new RangeError('the image data is too large');
    const bytes = new Uint8ClampedArray(Math.abs(width * height) * 4);
    host.getPixels.call(this, bytes, Math.abs(width), Math.min(x, x + width), Math.min(y, y + height));
    return new ImageData(bytes, Math.abs(width), undefined, options);
  },

  putImageData(image, x, y, ...dirty) {
    requireArguments(arguments, dirty.length > 0 ? 7 : 3);
    if (!(image instanceof ImageData)) throw new TypeError('putImageData needs an ImageData');
    host.putPixels.call(this, image.data, image.width, toLong(x), toLong(y), ...dirty.map(toLong));
  },
};

exposeClasses({ ImageData });
