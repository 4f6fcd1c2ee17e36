// Scrolling, of the window and of elements. It is never smooth.
import { expose, host, mixin, window } from '../core/host.js';
import { Element } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { ID, lineage, page, touch } from '../dom/tree.js';
import { defineReplaceable } from '../dom/window.js';
import { syncStyles } from './sheets.js';
import { AXES, BORDER, CLIENT_SIZE, EXTENT, SCROLL, START, measure, valueOf } from './values.js';

/** @type {Set<Node>} What has scrolled since the last frame. */
const scrolled = new Set();

const offsetOf = (node) => AXES.map((axis) => measure(node, SCROLL, axis));

/** @param {Node} node An element, or the document for the window. @param {number[]} offset @returns {boolean} Whether it moved. */
function scrollTo(node, offset) {
  const old = offsetOf(node);
  syncStyles();
  host.scrollTo(node[ID], ...offset.map((length) => Number(length) || 0));
  if (String(old) === String(offsetOf(node))) return false;
  scrolled.add(node === page.document.scrollingElement ? page.document : node);
  touch();
  return true;
}

/** @param {Node} node @param {number[]} distance */
const scrollBy = (node, distance) => scrollTo(node, offsetOf(node).map((length, axis) => length + (Number(distance[axis]) || 0)));
/** @param {unknown[]} args Two numbers, or options. */
const pairOf = (args) => (typeof args[0] === 'object' ? [args[0]?.left, args[0]?.top] : args);
/** @param {Element} element @returns {Node[]} What could scroll to move it, from the inside out. */
const scrollers = (element) => [...lineage(element).filter((outer) => outer !== page.document.scrollingElement), page.document];

/** @param {(self: unknown) => Node} nodeOf */
const scrollMembers = (nodeOf) => ({
  scrollTo(...args) { scrollTo(nodeOf(this), offsetOf(nodeOf(this)).map((length, axis) => pairOf(args)[axis] ?? length)); },
  scroll(...args) { scrollMembers(nodeOf).scrollTo.apply(this, args); },
  scrollBy(...args) { scrollBy(nodeOf(this), pairOf(args)); },
});

/**
 * @param {Element} element
 * @param {string[]} alignments For each axis: `start`, `center`, `end` or `nearest`.
 */
export function reveal(element, alignments) {
  for (const outer of scrollers(element).slice(1)) {
    scrollBy(outer, AXES.map((axis) => {
      const origin = outer === page.document ? 0 : measure(outer, START, axis) + measure(outer, BORDER, axis);
      const start = measure(element, START, axis) - origin;
      const end = start + measure(element, EXTENT, axis) - measure(outer, CLIENT_SIZE, axis);
      return { start, end, center: (start + end) / 2 }[alignments[axis]] ?? (start * end <= 0 ? 0 : Math.abs(start) < Math.abs(end) ? start : end);
    }));
  }
}

/** @param {Element} element What the wheel is over. @param {number[]} distance */
export function scrollByWheel(element, distance) {
  const { documentElement: root, body } = page.document;
  const overflowOf = (node) => (node === page.document ? overflowOf(root) === 'visible' && body ? overflowOf(body) : overflowOf(root) : valueOf(node, 'overflow-y'));
  scrollers(element).some((node) => overflowOf(node) !== 'hidden' && scrollBy(node, distance));
}

/** Tells the page what has scrolled. */
export function announceScrolling() {
  for (const node of [...scrolled]) {
    scrolled.delete(node);
    for (const type of ['scroll', 'scrollend']) fire(node, type, { bubbles: node === page.document });
  }
}

mixin(scrollMembers((element) => element), Element.prototype);
mixin({
  get scrollLeft() { return measure(this, SCROLL, 0); },
  set scrollLeft(left) { scrollTo(this, offsetOf(this).with(0, left)); },
  get scrollTop() { return measure(this, SCROLL, 1); },
  set scrollTop(top) { scrollTo(this, offsetOf(this).with(1, top)); },
  scrollIntoView(options) { reveal(this, [options?.inline ?? 'nearest', options?.block ?? (options === false ? 'end' : 'start')]); },
  scrollIntoViewIfNeeded() { reveal(this, ['nearest', 'nearest']); },
}, Element.prototype);
expose(scrollMembers(() => page.document));
for (const [name, axis] of Object.entries({ scrollX: 0, scrollY: 1, pageXOffset: 0, pageYOffset: 1 })) {
  defineReplaceable(window, name, () => measure(page.document, SCROLL, axis));
}
