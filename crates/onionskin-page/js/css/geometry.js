// What a page can ask about layout. Each answer that is a guess is reported.
import { DOMRect } from '../canvas/geometry.js';
import { expose, exposeClasses, mixin } from '../core/host.js';
import { flag, noteLayoutRead } from '../core/notices.js';
import { queueLoad, invoke } from '../core/tasks.js';
import { Element } from '../dom/element.js';
import { page } from '../dom/tree.js';
import { X, Y, both, contentSize, edge, isPositioned, isRendered, outerSize } from './boxes.js';
import { styleObject } from './declarations.js';
import { borderStart } from './positions.js';
import { shownSpan } from './transforms.js';
import { fontSize, valueOf } from './values.js';

const reported = new Set();

/** @param {Element} element @returns {string} A selector by which the user will know it. */
export function describe(element) {
  const [firstClass] = element.classList;
  return element.localName + (element.id ? `#${element.id}` : firstClass ? `.${firstClass}` : '');
}

/**
 * @param {Element} element
 * @param {string} name What the page asked for.
 * @param {() => import('./boxes.js').Measure} measure
 * @returns {number}
 */
function answer(element, name, measure) {
  if (!isRendered(element)) return 0;
  const { px, guessed } = measure();
  const question = guessed && `${name} of ${describe(element)}`;
  noteLayoutRead();
  if (guessed && !reported.has(question)) {
    reported.add(question);
    const remedy = /width|height/i.test(name) ? '; set it in CSS, or give the canvas its size with --canvas-size' : '';
    flag('layout', `guessed ${Math.round(px)} for ${question}, which depends on layout${remedy}`);
  }
  return px;
}

/** @param {Element} element */
const standsForWindow = (element) => element === (page.quirks ? page.document.body : page.document.documentElement);

for (const [axis, Size, Start] of [[X, 'Width', 'Left'], [Y, 'Height', 'Top']]) {
  const inner = (element) => {
    const { px, guessed } = contentSize(element, axis);
    return standsForWindow(element) ? { px: axis.window, guessed: false } : { px: px + both(element, 'padding', axis), guessed };
  };
  const offset = (element) => {
    const parent = element.offsetParent;
    const { px, guessed } = borderStart(element, axis);
    const origin = parent && isPositioned(parent) ? borderStart(parent, axis).px + edge(parent, 'border', axis.start) : 0;
    return { px: element.localName === 'body' ? 0 : px - origin, guessed };
  };
  const measures = {
    [`client${Size}`]: inner,
    [`scroll${Size}`]: inner,
    [`offset${Size}`]: (element) => outerSize(element, axis),
    [`offset${Start}`]: offset,
    [`client${Start}`]: (element) => ({ px: edge(element, 'border', axis.start), guessed: false }),
  };
  for (const [name, measure] of Object.entries(measures)) {
    Object.defineProperty(Element.prototype, name, {
      configurable: true,
      get() { return Math.round(answer(this, name, () => measure(this))); },
    });
  }
}

/** A rectangle whose sides are worked out, and reported if guessed, only when they are read. */
class ElementRect extends DOMRect {
  /** @param {Element} element */
  constructor(element) {
    super();
    const [across, down] = isRendered(element) ? [X, Y].map((axis) => shownSpan(element, axis)) : [];
    if (!across) return;
    for (const [name, taken] of Object.entries({ x: across.start, y: down.start, width: across.size, height: down.size })) {
      if (!taken.guessed) this[name] = taken.px;
      else Object.defineProperty(this, name, { get: () => answer(element, `the rectangle's ${name}`, () => taken), enumerable: true });
    }
  }
}

mixin({
  getBoundingClientRect() { return new ElementRect(this); },
  getClientRects() { return isRendered(this) ? [new ElementRect(this)] : []; },

  get offsetParent() {
    if (!isRendered(this) || this.localName === 'body' || valueOf(this, 'position') === 'fixed') return null;
    let parent = this.parentElement;
    while (parent && parent.localName !== 'body' && !isPositioned(parent)) parent = parent.parentElement;
    return parent;
  },
}, Element.prototype);

/**
 * @param {Element} element
 * @param {string} name
 */
function computedValue(element, name) {
  const axis = [X, Y].find(({ size }) => size === name);
  if (axis && isRendered(element)) {
    const measure = valueOf(element, 'box-sizing') === 'border-box' ? outerSize : contentSize;
    return `${answer(element, name, () => measure(element, axis))}px`;
  }
  const [, part, side] = /^(margin|padding|border)-(top|right|bottom|left)(?:-width)?$/.exec(name) ?? [];
  if (part) return `${edge(element, part, side)}px`;
  return name === 'font-size' ? `${fontSize(element)}px` : valueOf(element, name);
}

/** Nothing is ever resized, so each element is reported once, when it is first observed. */
class ResizeObserver {
  #callback;

  constructor(callback) { this.#callback = callback; }
  unobserve() {}
  disconnect() {}

  observe(target) {
    queueLoad(() => {
      const [width, height] = [X, Y].map((axis) => answer(target, axis.size, () => contentSize(target, axis)));
      const size = [{ inlineSize: width, blockSize: height }];
      const entry = { target, contentRect: new DOMRect(0, 0, width, height), contentBoxSize: size, devicePixelContentBoxSize: size };
      invoke(this.#callback, this, [[entry], this]);
    });
  }
}

exposeClasses({ ResizeObserver });
expose({
  getComputedStyle(element) {
    if (!(element instanceof Element)) throw new TypeError('getComputedStyle needs an Element');
    return styleObject((name) => computedValue(element, name), () => {});
  },
  CSS: { supports: () => true, escape: (text) => String(text).replace(/[^\w-]/g, '\\$&') },
});
