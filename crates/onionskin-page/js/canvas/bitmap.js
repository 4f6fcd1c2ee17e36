// `createImageBitmap`. Cropping, resizing and flipping are done by drawing on a canvas.
import { expose, host, requireArguments } from '../core/host.js';
import { flag, lacks } from '../core/notices.js';
import { later } from '../core/tasks.js';
import { Blob, bytesOfBlob } from '../web/blob.js';
import { ImageData } from './image-data.js';
import { ImageBitmap, OffscreenCanvas, bitmapOf, invalidState } from './offscreen.js';

/** @param {unknown} source @returns {ImageBitmap} All of it. */
function snapshot(source) {
  if (source instanceof Blob) {
    const bitmap = host.createObject(ImageBitmap.prototype);
    const { message, kind } = host.decodeImage(bitmap, bytesOfBlob(source), 'the blob', '');
    if (kind) flag(kind, message);
    if (message) throw invalidState(message);
    return bitmap;
  }
  if (!(source instanceof ImageData)) return bitmapOf(source);
  const canvas = new OffscreenCanvas(source.width, source.height);
  canvas.getContext('2d').putImageData(source, 0, 0);
  return bitmapOf(canvas);
}

/**
 * @param {ImageBitmap | HTMLImageElement} whole
 * @param {number[]} crop Left, top, width and height.
 * @param {ImageBitmapOptions} options
 */
function reshape(whole, crop, { resizeWidth, resizeHeight, resizeQuality = 'low', imageOrientation }) {
  const [across, down] = crop.slice(2).map(Math.abs);
  const width = resizeWidth ?? (resizeHeight ? Math.ceil((across * resizeHeight) / down) : across);
  const height = resizeHeight ?? (resizeWidth ? Math.ceil((down * resizeWidth) / across) : down);
  if (!host.fitsCanvas(width, height)) throw invalidState(`a bitmap cannot be ${width}x${height}`);
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.imageSmoothingEnabled = resizeQuality !== 'pixelated';
  context.imageSmoothingQuality = resizeQuality;
  if (imageOrientation === 'flipY') context.setTransform(1, 0, 0, -1, 0, height);
  context.drawImage(whole, ...crop, 0, 0, width, height);
  return bitmapOf(context.canvas);
}

async function createImageBitmap(source, ...rest) {
  requireArguments(arguments, rest.length > 1 ? 5 : 1);
  const crop = rest.length > 1 ? rest.splice(0, 4).map((value) => value | 0) : null;
  const options = rest[0] ?? {};
  if (crop && !(crop[2] && crop[3])) throw new RangeError('the width and height must not be zero');
  if (options.colorSpaceConversion === 'none') lacks('color-space', 'colorSpaceConversion: "none"', 'colour tags apply');
  const whole = snapshot(source);
  const changes = crop || options.imageOrientation === 'flipY' || (options.resizeWidth ?? options.resizeHeight) !== undefined;
  const bitmap = changes ? reshape(host.staysSharp(source) ? source : whole, crop ?? [0, 0, whole.width, whole.height], options) : whole;
  return later(() => bitmap);
}

expose({ createImageBitmap });
