// The 2D context, `Path2D`, gradients and patterns. Drawing methods and attributes are native
// (src/bindings/canvas); the members here are those that take or give script objects.
import { exposeClasses, host, mixin, requireArguments } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { DOMMatrix, sixNumbers } from './geometry.js';
import { checkColorOptions, pixelMembers } from './image-data.js';

const CANVAS = Symbol('canvas');
const ATTRIBUTES = Symbol('attributes');

/** @returns {Function} A class whose objects only the browser makes. */
const closedClass = () => class {
  constructor() { throw new TypeError('Illegal constructor'); }
};

const CanvasRenderingContext2D = closedClass();
const OffscreenCanvasRenderingContext2D = closedClass();
const CanvasGradient = closedClass();
const CanvasPattern = closedClass();
const TextMetrics = closedClass();

/** @param {number[]} numbers */
function Metrics(numbers) {
  [
    this.width, this.actualBoundingBoxLeft, this.actualBoundingBoxRight, this.actualBoundingBoxAscent, this.actualBoundingBoxDescent,
    this.fontBoundingBoxAscent, this.fontBoundingBoxDescent, this.emHeightAscent, this.emHeightDescent,
    this.hangingBaseline, this.alphabeticBaseline, this.ideographicBaseline,
  ] = numbers;
}
Metrics.prototype = TextMetrics.prototype;

class Path2D {
  constructor(source) { return host.createPath(new.target.prototype, source); }
  addPath(path, transform) { host.addPath.call(this, path, ...sixNumbers(transform)); }
}

/** @param {unknown} radius A number or a point. @returns {number[]} */
function cornerRadii(radius) {
  if (radius !== undefined && typeof radius !== 'object') return [+radius, +radius];
  const { x = 0, y = 0 } = radius ?? {};
  return [+x, +y];
}

const pathMembers = {
  roundRect(x, y, width, height, radii = 0) {
    requireArguments(arguments, 4);
    const list = typeof radii === 'object' && radii?.[Symbol.iterator] ? [...radii] : [radii];
    host.roundRect.call(this, x, y, width, height, ...list.flatMap(cornerRadii));
  },
};

/** @param {string} kind @param {number} count @returns {Function} */
const gradientMaker = (kind, count) => function createGradient(...numbers) {
  host.checkContext.call(this);
  requireArguments(numbers, count);
  return host[kind](CanvasGradient.prototype, ...numbers);
};

const contextMembers = {
  get canvas() { return this[CANVAS]; },
  getContextAttributes() { return { ...this[ATTRIBUTES] }; },
  isContextLost() { return false; },
  drawFocusIfNeeded() {},
  getTransform() { return new DOMMatrix(host.getTransform.call(this)); },
  createLinearGradient: gradientMaker('linearGradient', 4),
  createRadialGradient: gradientMaker('radialGradient', 6),
  createConicGradient: gradientMaker('conicGradient', 3),

  createPattern(source, repetition) {
    host.checkContext.call(this);
    requireArguments(arguments, 2);
    return host.createPattern.call(this, CanvasPattern.prototype, source, repetition === null ? '' : repetition) ?? null;
  },

  measureText(text) {
    requireArguments(arguments, 1);
    return new Metrics(host.measureText.call(this, text));
  },

  setLineDash(segments) {
    if (Object(segments) !== segments) throw new TypeError('setLineDash needs a list of numbers');
    host.setLineDash.call(this, [...segments].map((length) => +length));
  },
};

for (const { prototype } of [CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D]) {
  Object.assign(prototype, host.contextMethods, host.pathMethods);
  for (const [name, get] of Object.entries(host.getters)) {
    Object.defineProperty(prototype, name, { get, set: host.setters[name], enumerable: true, configurable: true });
  }
  for (const members of [contextMembers, pathMembers, pixelMembers]) mixin(members, prototype);
  for (const name of ['fillStyle', 'strokeStyle']) {
    Object.defineProperty(prototype, name, {
      get() { return host.getStyle.call(this, name === 'strokeStyle', CanvasGradient.prototype, CanvasPattern.prototype); },
    });
  }
}
Object.assign(Path2D.prototype, host.pathMethods);
mixin(pathMembers, Path2D.prototype);
mixin({ addColorStop: host.addColorStop }, CanvasGradient.prototype);
mixin({ setTransform(transform) { host.transformPattern.call(this, ...sixNumbers(transform)); } }, CanvasPattern.prototype);

/**
 * @param {object} canvas An element or an `OffscreenCanvas`.
 * @param {boolean} offscreen
 * @param {CanvasRenderingContext2DSettings} [options]
 */
export function createContext(canvas, offscreen, options) {
  const { alpha = true, desynchronized = false, willReadFrequently = false, toneMapping } = Object(options);
  checkColorOptions(Object(options));
  const Class = offscreen ? OffscreenCanvasRenderingContext2D : CanvasRenderingContext2D;
  const attributes = {
    alpha: Boolean(alpha), desynchronized: Boolean(desynchronized), willReadFrequently: Boolean(willReadFrequently),
    colorSpace: 'srgb', colorType: 'unorm8', toneMapping: { mode: 'standard' },
  };
  if (toneMapping?.mode === 'extended') lacks('color-space', 'HDR', 'the standard range is used');
  const context = host.createContext(Class.prototype, canvas, !alpha);
  return Object.defineProperties(context, { [CANVAS]: { value: canvas }, [ATTRIBUTES]: { value: attributes } });
}

exposeClasses({ CanvasRenderingContext2D, OffscreenCanvasRenderingContext2D, CanvasGradient, CanvasPattern, TextMetrics, Path2D });
