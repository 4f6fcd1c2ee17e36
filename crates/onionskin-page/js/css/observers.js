// `ResizeObserver` and `IntersectionObserver`, which look at boxes once a frame.
import { DOMRect } from '../canvas/geometry.js';
import { exposeClasses, host, settings } from '../core/host.js';
import { invoke } from '../core/tasks.js';
import { Element } from '../dom/element.js';
import { lineage, page, touch, version } from '../dom/tree.js';
import { rectangleOf } from './geometry.js';
import { AXES, BORDER, BORDER_SIZE, CLIENT_SIZE, CONTENT_SIZE, EXTENT, PADDING, START, answer, isRendered, measure, valueOf } from './values.js';

const GATHER = Symbol('gather');
const CALLBACK = Symbol('callback');
const TARGETS = Symbol('targets');
/** @type {Set<Observer>} Those that have a target. */
const active = new Set();
let seen = -1;

class Observer {
  /** @type {Map<Element, {last?: string, box?: string}>} With what each was last seen as. */
  [TARGETS] = new Map();

  constructor(callback) {
    if (typeof callback !== 'function') throw new TypeError('an observer needs a function');
    this[CALLBACK] = callback;
  }

  observe(target, options) {
    if (!(target instanceof Element)) throw new TypeError('only an Element can be observed');
    if (this[TARGETS].has(target) && this[TARGETS].get(target).box === options?.box) return;
    this[TARGETS].set(target, { box: options?.box });
    active.add(this);
    touch();
  }

  unobserve(target) {
    this[TARGETS].delete(target);
    if (this[TARGETS].size === 0) active.delete(this);
  }

  disconnect() {
    this[TARGETS].clear();
    active.delete(this);
  }
}

class ResizeObserverEntry {
  /** @param {Element} target */
  constructor(target) {
    const [content, border] = [CONTENT_SIZE, BORDER_SIZE].map((metric) => AXES.map((axis) => answer(target, metric, axis, 'the observed size')));
    const sized = ([inlineSize, blockSize]) => [{ inlineSize, blockSize }];
    this.target = target;
    this.contentRect = new DOMRect(...AXES.map((axis) => measure(target, PADDING, axis)), ...content);
    this.contentBoxSize = sized(content);
    this.borderBoxSize = sized(border);
    this.devicePixelContentBoxSize = sized(content.map((length, axis) => {
      const start = (measure(target, START, axis) + measure(target, BORDER, axis) + measure(target, PADDING, axis)) * settings.pixelRatio;
      return Math.round(start + length * settings.pixelRatio) - Math.round(start);
    }));
  }
}
// Pages test the prototype for these.
Object.assign(ResizeObserverEntry.prototype, { contentBoxSize: undefined, borderBoxSize: undefined, devicePixelContentBoxSize: undefined });

class ResizeObserver extends Observer {
  /** @param {number} depth Only what lies deeper is reported, so that callbacks cannot go round for ever. */
  [GATHER](depth) {
    return [...this[TARGETS]].flatMap(([target, watch]) => {
      const size = String(AXES.map((axis) => measure(target, watch.box === 'border-box' ? BORDER_SIZE : CONTENT_SIZE, axis)));
      if (size === watch.last) return [];
      if (lineage(target).length <= depth) {
        touch();
        return [];
      }
      watch.last = size;
      return [new ResizeObserverEntry(target)];
    });
  }
}

/** @param {Node} node @param {number} metric @returns {number[]} Left, top, right and bottom. */
function edgesOf(node, metric) {
  const start = AXES.map((axis) => measure(node, START, axis) + (metric === CLIENT_SIZE ? measure(node, BORDER, axis) : 0));
  return [...start, ...AXES.map((axis) => start[axis] + measure(node, metric, axis))];
}

const toRectangle = ([left, top, right, bottom]) => new DOMRect(left, top, right - left, bottom - top);
const overlap = (one, other) => one.map((edge, side) => (side < 2 ? Math.max : Math.min)(edge, other[side]));
const areaOf = ([left, top, right, bottom]) => (right - left) * (bottom - top);

class IntersectionObserverEntry {}
Object.assign(IntersectionObserverEntry.prototype, { intersectionRatio: 0, isIntersecting: false });

class IntersectionObserver extends Observer {
  constructor(callback, { root = null, rootMargin = '0px', threshold = 0 } = {}) {
    super(callback);
    const [top, right = top, bottom = top, left = right] = (rootMargin.trim() || '0px').split(/\s+/);
    Object.assign(this, { root, rootMargin: [top, right, bottom, left].join(' '), thresholds: [threshold].flat().sort((a, b) => a - b) });
  }

  takeRecords() { return []; }

  get #bounds() {
    const [top, right, bottom, left] = this.rootMargin.split(' ');
    const edges = edgesOf(this.root ?? page.document, CLIENT_SIZE);
    const pixels = (margin, axis) => parseFloat(margin) * (margin.endsWith('%') ? (edges[axis + 2] - edges[axis]) / 100 : 1);
    return [left, top, right, bottom].map((margin, side) => edges[side] + (side < 2 ? -1 : 1) * pixels(margin, side % 2));
  }

  [GATHER]() {
    const bounds = this.#bounds;
    return [...this[TARGETS]].flatMap(([target, watch]) => {
      const own = edgesOf(target, EXTENT);
      const between = lineage(target.parentElement).filter((outer) => !outer.contains(this.root ?? page.document.body));
      const shown = between.filter((outer) => valueOf(outer, 'overflow-y') !== 'visible').map((outer) => edgesOf(outer, CLIENT_SIZE)).reduce(overlap, overlap(own, bounds));
      const touches = isRendered(target) && shown[2] >= shown[0] && shown[3] >= shown[1];
      const intersectionRatio = touches ? (areaOf(own) ? areaOf(shown) / areaOf(own) : 1) : 0;
      const passed = touches ? this.thresholds.filter((threshold) => threshold <= intersectionRatio).length : 0;
      if (String(passed) === watch.last) return [];
      watch.last = String(passed);
      return [Object.assign(new IntersectionObserverEntry(), {
        target, time: host.now(), isIntersecting: passed > 0, intersectionRatio, rootBounds: toRectangle(bounds),
        boundingClientRect: rectangleOf(target), intersectionRect: touches ? toRectangle(shown) : new DOMRect(),
      })];
    });
  }
}

/** @param {Function} Class @param {number} [depth] @returns {object[]} The entries that its observers were told of. */
function deliver(Class, depth) {
  const news = [...active].filter((observer) => observer instanceof Class).map((observer) => [observer, observer[GATHER](depth)]);
  for (const [observer, entries] of news) if (entries.length > 0 && active.has(observer)) invoke(observer[CALLBACK], observer, [[...entries], observer]);
  return news.flatMap(([, entries]) => entries);
}

/** Tells each observer what has changed since it was last told. */
export function runObservers() {
  if (active.size === 0 || seen === version) return;
  seen = version;
  for (let depth = 0; depth < Infinity;) depth = deliver(ResizeObserver, depth).reduce((least, { target }) => Math.min(least, lineage(target).length), Infinity);
  deliver(IntersectionObserver);
}

exposeClasses({ ResizeObserver, ResizeObserverEntry, IntersectionObserver, IntersectionObserverEntry });
