// Gives the `<canvas>` and `<img>` of jsdom or happy-dom real pixels.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { unescape } from 'node:querystring';
import { Canvas, Native } from '../canvas/canvas.js';
import * as classes from '../canvas/classes.js';
import { browserFormatOf, encodeNow } from '../canvas/files.js';
import { Image } from '../canvas/image.js';
import { host } from '../canvas/world.js';

const INSTALLED = Symbol('has a canvas');
const GLOBALS = ['CanvasGradient', 'CanvasPattern', 'CanvasRenderingContext2D', 'DOMMatrix', 'ImageData', 'Path2D', 'TextMetrics'];

/** @param {object} target @param {object} members */
function define(target, members) {
  for (const key of Reflect.ownKeys(members)) Object.defineProperty(target, key, { ...Object.getOwnPropertyDescriptor(members, key), enumerable: false });
}

/**
 * Calls `changed` after a script sets one of these attributes, in whichever way.
 * @param {any} prototype
 * @param {string[]} names
 * @param {(element: any) => void} changed
 */
function watchAttributes(prototype, names, changed) {
  let depth = 0;
  // A DOM may implement one way through another.
  const watching = (original, applies) => function watched(...args) {
    depth += 1;
    try {
      return original.apply(this, args);
    } finally {
      depth -= 1;
      if (depth === 0 && applies(args[0])) changed(this);
    }
  };
  for (const method of ['setAttribute', 'removeAttribute']) {
    define(prototype, { [method]: watching(prototype[method], (name) => names.includes(String(name).toLowerCase())) });
  }
  for (const name of names) {
    Object.defineProperty(prototype, name, { set: watching(Object.getOwnPropertyDescriptor(prototype, name).set, () => true) });
  }
}

/** @param {any} window */
function installCanvasElement(window) {
  const { prototype } = window.HTMLCanvasElement;
  /** @type {WeakMap<object, Canvas>} */
  const backings = new WeakMap();
  const backing = (element) => backings.get(element) ?? backings.set(element, new Canvas(element.width, element.height)).get(element);
  watchAttributes(prototype, ['width', 'height'], (element) => {
    const canvas = backings.get(element);
    for (const side of canvas ? ['width', 'height'] : []) canvas[side] = element[side];
  });
  define(prototype, {
    get [host.key]() { return this === prototype ? undefined : backing(this)[host.key]; },
    toDataURL(type, quality) { return backing(this).toDataURL(type, quality); },

    getContext(kind, options) {
      const context = backing(this).getContext(kind, options);
      if (context) context.canvas = this;
      return context;
    },

    toBlob(callback, type, quality) {
      const format = browserFormatOf(type, quality);
      const bytes = encodeNow(backing(this), format);
      Promise.resolve(bytes.length > 0 ? new window.Blob([bytes], { type: format.type }) : null).then(callback);
    },
  });
}

/**
 * A test has no server, so an address that would go to one names a file: in the project, or in its
 * `public` folder. Vite's `/@fs/` leads a whole path.
 * @param {string} src
 */
function sourceOf(src) {
  if (/^\s*(data|file|https?):/i.test(src)) return src;
  const path = unescape(src.replace(/[?#].*/, '')).replace(/^\/@fs(\/(?=\w:))?/, '');
  return [join('.', path), join('public', path), path].find((file) => existsSync(file)) ?? join('.', path);
}

/** @param {any} window */
function installImageElement(window) {
  const { prototype } = window.HTMLImageElement;
  /** @type {WeakMap<object, Image>} */
  const backings = new WeakMap();
  const { Event } = window;

  /** @param {any} element @returns {Image} */
  function load(element) {
    const [image, src] = [new Image(), element.getAttribute('src')];
    backings.set(element, image);
    // Tests are full of pictures that no canvas draws, so none is downloaded.
    if (!src || /^\s*(https?:)?\/\//i.test(src)) return image;
    const fire = (type) => Promise.resolve().then(() => backings.get(element) === image && element.dispatchEvent(new Event(type)));
    Object.assign(image, { onload: () => fire('load'), onerror: () => fire('error') }).src = sourceOf(src);
    return image;
  }

  const backing = (element) => backings.get(element) ?? load(element);
  watchAttributes(prototype, ['src'], load);
  for (const side of ['width', 'height']) {
    const { get } = Object.getOwnPropertyDescriptor(prototype, side);
    Object.defineProperty(prototype, side, { get() { return this.hasAttribute(side) ? get.call(this) : backing(this)[side]; } });
  }
  define(prototype, {
    get [host.key]() { return this === prototype ? undefined : backing(this)[host.key]; },
    get naturalWidth() { return backing(this).naturalWidth; },
    get naturalHeight() { return backing(this).naturalHeight; },
    get complete() { return backing(this).complete; },
    decode() { return backing(this).decode(); },
  });
}

class ImageBitmap extends Native {
  get width() { return host.bitmapLength(this, false); }
  get height() { return host.bitmapLength(this, true); }
  close() { host.emptyImage(this, true); }
}

class OffscreenCanvas extends Canvas {
  transferToImageBitmap() {
    const bitmap = host.createBitmap(ImageBitmap.prototype, this);
    host.eraseCanvas(this);
    return bitmap;
  }
}

/** @param {any} source @param {...unknown} rest */
async function createImageBitmap(source, ...rest) {
  if (rest.some((argument) => argument !== undefined)) classes.refuse('cropping or options in createImageBitmap outside a page; draw the bitmap on a canvas instead');
  let drawable = source;
  if (source instanceof classes.ImageData) (drawable = new Canvas(source.width, source.height)).getContext('2d').putImageData(source, 0, 0);
  else if (source?.arrayBuffer) (drawable = new Image()).src = await source.arrayBuffer();
  return host.createBitmap(ImageBitmap.prototype, drawable);
}

/** @param {any} window That of jsdom or happy-dom, or a global object that has its classes. */
export function installCanvas(window) {
  const globals = { ...Object.fromEntries(GLOBALS.map((name) => [name, classes[name]])), ImageBitmap, OffscreenCanvas, createImageBitmap };
  for (const target of new Set([window, window.window ?? window])) define(target, globals);
  // happy-dom's windows share their classes.
  if (Object.hasOwn(window.HTMLCanvasElement.prototype, INSTALLED)) return;
  define(window.HTMLCanvasElement.prototype, { [INSTALLED]: true });
  installCanvasElement(window);
  installImageElement(window);
}
