// `<canvas>`: its size, its context, and its pixels as a file.
import { host, requireArguments } from '../core/host.js';
import { invoke, queueLoad } from '../core/tasks.js';
import { fontSize, valueOf } from '../css/values.js';
import { writeAttribute } from '../dom/element.js';
import { ATTRIBUTE_CHANGED, CONNECTED } from '../dom/tree.js';
import { HTMLElement, defineElements } from '../html/element.js';
import { toDataUrl } from '../web/blob.js';
import { CONTEXT, contextOf, encode, invalidState, offscreenOf } from './offscreen.js';

const DEFAULT_SIZE = { width: 300, height: 150 };
const LARGEST = 2 ** 31 - 1;
const IS_TRANSFERRED = Symbol('is transferred');

/** @param {HTMLCanvasElement} canvas */
export const hasContext = (canvas) => CONTEXT in canvas || IS_TRANSFERRED in canvas;

/** @param {HTMLCanvasElement} canvas Tells its context what `1em` and `inherit` mean. */
function inheritText(canvas) {
  const size = canvas.isConnected ? fontSize(canvas) : 10;
  host.inheritText.call(canvas[CONTEXT], size, valueOf(canvas, 'direction') === 'rtl', canvas.closest('[lang]')?.lang ?? '');
}

export class HTMLCanvasElement extends HTMLElement {
  #size = { ...DEFAULT_SIZE };

  constructor(id) {
    super(id);
    host.createCanvas(this, this.#size.width, this.#size.height);
  }

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'dir' || name === 'lang' || name === 'class' || (name === 'style' && /font|direction/.test(value))) this[CONNECTED]();
    if (name !== 'width' && name !== 'height') return;
    const length = parseInt(value, 10);
    this.#size[name] = length >= 0 && length <= LARGEST ? length + 0 : DEFAULT_SIZE[name];
    host.resizeCanvas(this, this.#size.width, this.#size.height);
  }

  [CONNECTED]() {
    super[CONNECTED]();
    if (this[CONTEXT]?.fillText) inheritText(this);
  }

  #checkNotTransferred() { if (this[IS_TRANSFERRED]) throw invalidState('control of the canvas has been transferred'); }

  #resize(name, length) {
    this.#checkNotTransferred();
    writeAttribute(this, name, String(length >>> 0 > LARGEST ? DEFAULT_SIZE[name] : length >>> 0));
  }

  get width() { return this[IS_TRANSFERRED] ? host.canvasSize(this)[0] : this.#size.width; }
  set width(width) { this.#resize('width', width); }
  get height() { return this[IS_TRANSFERRED] ? host.canvasSize(this)[1] : this.#size.height; }
  set height(height) { this.#resize('height', height); }

  getContext(kind, options) {
    requireArguments(arguments, 1);
    this.#checkNotTransferred();
    const isNew = !this[CONTEXT];
    const context = contextOf(this, `${kind}`, options);
    if (isNew && context?.fillText) inheritText(this);
    return context;
  }

  toDataURL(type, quality) {
    const blob = encode(this, type, quality);
    return blob ? toDataUrl(blob) : 'data:,';
  }

  toBlob(callback, type, quality) {
    if (typeof callback !== 'function') throw new TypeError('toBlob needs a function');
    const blob = encode(this, type, quality);
    queueLoad(() => invoke(callback, undefined, [blob]));
  }

  transferControlToOffscreen() {
    if (hasContext(this)) throw invalidState('the canvas already has a context, or has been transferred');
    Object.defineProperty(this, IS_TRANSFERRED, { value: true });
    return offscreenOf(this);
  }
}

defineElements({ HTMLCanvasElement: [HTMLCanvasElement, 'canvas'] });
