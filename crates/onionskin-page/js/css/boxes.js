// The size and place of an element's box, as far as style sheets alone decide them.
// There is no layout engine: whatever depends on text or on neighbours is estimated and marked as a guess.
import { settings } from '../core/host.js';
import { ELEMENT, cachedPerNode, page } from '../dom/tree.js';
import { fontSize, pixels, valueOf } from './values.js';

/** @typedef {{px: number, guessed: boolean}} Measure */
/** @typedef {{size: string, start: string, end: string, window: number, index: number}} Axis */

/** @type {Axis} */
export const X = { size: 'width', start: 'left', end: 'right', window: settings.width, index: 0 };
/** @type {Axis} */
export const Y = { size: 'height', start: 'top', end: 'bottom', window: settings.height, index: 1 };

const LINE_HEIGHT = 1.15;
const LETTER_WIDTH = 0.5;
/** The gap under a canvas or image that stands on a line of text, in ems. */
const DESCENT = 0.25;

const exact = (px) => ({ px, guessed: false });
const guess = (px) => ({ px, guessed: true });
/** @param {Measure} measure @param {number} px */
const plus = (measure, px) => ({ px: measure.px + px, guessed: measure.guessed });
/** @param {(element: Element, axis: Axis) => unknown} compute */
function cachedPerAxis(compute) {
  const caches = [X, Y].map((axis) => cachedPerNode((element) => compute(element, axis)));
  return (element, axis) => caches[axis.index](element);
}

export const isReplaced = (element) => ['canvas', 'img', 'video'].includes(element.localName);
export const isPositioned = (element) => valueOf(element, 'position') !== 'static';
export const isOutOfFlow = (element) => ['absolute', 'fixed'].includes(valueOf(element, 'position'));
const isFlexible = (element) => Boolean(element) && /flex|grid/.test(valueOf(element, 'display'));
const isInline = (element) => valueOf(element, 'display').startsWith('inline') && !isOutOfFlow(element) && !isFlexible(element.parentElement);
const flowing = (element) => [...element.children].filter((child) => valueOf(child, 'display') !== 'none' && !isOutOfFlow(child));

/** @type {(element: Element) => boolean} Whether it has a box at all. */
export const isRendered = cachedPerNode((element) =>
  valueOf(element, 'display') !== 'none' && (element.parentElement ? isRendered(element.parentElement) : element.isConnected));

/** @param {Element} element @returns {Element | null} The element that its percentages refer to; null for the window. */
export function containerOf(element) {
  if (valueOf(element, 'position') === 'fixed') return null;
  const contains = isOutOfFlow(element) ? isPositioned : (parent) => valueOf(parent, 'display') !== 'inline' || isOutOfFlow(parent);
  let parent = element.parentElement;
  while (parent && !contains(parent)) parent = parent.parentElement;
  return parent;
}

/**
 * @param {Element} element
 * @param {Axis} axis
 * @returns {Measure | undefined} The room that its container gives it, unless that depends on the content.
 */
function room(element, axis) {
  const container = containerOf(element);
  if (!container) return exact(axis.window);
  if (isOutOfFlow(element)) return plus(contentSize(container, axis), both(container, 'padding', axis));
  return givenSize(container, axis) ?? (axis === X || page.quirks ? room(container, axis) : undefined);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {Axis} axis
 * @returns {Measure | undefined}
 */
function length(element, name, axis) {
  let whole;
  const px = pixels(valueOf(element, name), element, () => (whole = room(element, axis))?.px);
  return px === undefined ? undefined : { px, guessed: Boolean(whole?.guessed) };
}

/**
 * @param {Element} element
 * @param {'margin' | 'border' | 'padding'} part
 * @param {string} side
 * @returns {number}
 */
export function edge(element, part, side) {
  if (part !== 'border') return length(element, `${part}-${side}`, X)?.px ?? 0;
  const drawn = !['', 'none', 'hidden'].includes(valueOf(element, `border-${side}-style`));
  return drawn ? Math.floor(length(element, `border-${side}-width`, X)?.px ?? 3) : 0;
}

export const both = (element, part, axis) => edge(element, part, axis.start) + edge(element, part, axis.end);
const frame = (element, axis) => both(element, 'padding', axis) + both(element, 'border', axis);

/** The content size that the property `name` asks for. */
function asked(element, name, axis) {
  const measure = length(element, name, axis);
  return measure && valueOf(element, 'box-sizing') === 'border-box' ? plus(measure, -frame(element, axis)) : measure;
}

/** Applies the element's least and greatest sizes. */
function limited(element, axis, measure) {
  const [least, most] = ['min', 'max'].map((bound) => asked(element, `${bound}-${axis.size}`, axis));
  const capped = most && measure.px > most.px ? most : measure;
  return capped.px < (least?.px ?? 0) ? least ?? exact(0) : capped;
}

/** @type {(element: Element, axis: Axis) => Measure | undefined} The content size, where it does not depend on the content. */
const givenSize = cachedPerAxis((element, axis) => {
  if (settings.canvasSize && element.localName === 'canvas' && element.matches(settings.selector)) return exact(settings.canvasSize[axis.index]);
  if (!isReplaced(element) && valueOf(element, 'display') === 'inline' && isInline(element)) return undefined;
  const own = asked(element, axis.size, axis);
  if (own) return limited(element, axis, own);
  if (isReplaced(element)) return undefined;
  const insets = isOutOfFlow(element) ? [axis.start, axis.end].map((side) => length(element, side, axis)?.px) : [0, 0];
  const isBlock = !isInline(element) && valueOf(element, 'float') === 'none' && valueOf(element, 'display') !== 'table';
  const fillsWindow = page.quirks && ['html', 'body'].includes(element.localName);
  const stretches = isOutOfFlow(element) ? !insets.includes(undefined) : axis === X ? isBlock && !isFlexible(element.parentElement) : fillsWindow;
  const outer = stretches ? room(element, axis) : undefined;
  return outer && limited(element, axis, plus(outer, -insets[0] - insets[1] - both(element, 'margin', axis) - frame(element, axis)));
});

/** A canvas's or image's own size, scaled to keep its shape when the other side is set. */
function replacedSize(element, axis) {
  const other = axis === X ? Y : X;
  const [own, across] = [element[axis.size], element[other.size]];
  const set = givenSize(element, other) ?? limited(element, other, exact(across));
  return { px: across ? (own * set.px) / across : own, guessed: set.guessed };
}

/** The room that a child takes in its parent's flow. */
function extent(child, axis) {
  const gap = axis === Y && isReplaced(child) && isInline(child) && !page.quirks ? DESCENT * fontSize(child) : 0;
  const size = outerSize(child, axis);
  return { px: size.px + both(child, 'margin', axis) + gap, guessed: size.guessed || gap > 0 };
}

const textOf = (node) => (node.nodeType === ELEMENT ? '' : node.nodeName === '#text' ? node.data.trim() : '');

/** Children are taken to be stacked, and text to be one line. */
function sizeOfContents(element, axis) {
  const parts = flowing(element).map((child) => extent(child, axis));
  const letters = [...element.childNodes].map(textOf).join('').length;
  if (letters) parts.push(guess(fontSize(element) * (axis === X ? letters * LETTER_WIDTH : LINE_HEIGHT)));
  const px = parts.reduce((total, part) => (axis === X ? Math.max(total, part.px) : total + part.px), 0);
  return { px, guessed: parts.length > 1 || parts.some((part) => part.guessed) || isFlexible(element.parentElement) };
}

/** @type {(element: Element, axis: Axis) => Measure} Inside the padding. */
export const contentSize = cachedPerAxis((element, axis) =>
  givenSize(element, axis) ?? limited(element, axis, (isReplaced(element) ? replacedSize : sizeOfContents)(element, axis)));

/** @type {(element: Element, axis: Axis) => Measure} Outside the border. */
export const outerSize = (element, axis) => plus(contentSize(element, axis), frame(element, axis));

/** Whether the element sits in the middle of the room that it has. */
function isCentred(element, axis) {
  const parent = element.parentElement;
  const hasAutoMargins = [axis.start, axis.end].every((side) => valueOf(element, `margin-${side}`) === 'auto');
  if (!isFlexible(parent)) return axis === X && (isInline(element) ? valueOf(parent, 'text-align') === 'center' : hasAutoMargins);
  const isMain = valueOf(parent, 'flex-direction').startsWith('column') === (axis === Y);
  return hasAutoMargins || [isMain ? 'justify-content' : 'align-items', 'place-items'].some((name) => valueOf(parent, name) === 'center');
}

/** Where the element would start if it were not positioned. */
function flowStart(element, axis) {
  const parent = element.parentElement;
  if (!parent) return exact(edge(element, 'margin', axis.start));
  const start = plus(borderStart(parent, axis), edge(parent, 'border', axis.start) + edge(parent, 'padding', axis.start));
  const nodes = [...parent.childNodes];
  const siblings = flowing(parent);
  const earlier = nodes.slice(0, nodes.indexOf(element)).filter((node) => siblings.includes(node) || textOf(node));
  let px = edge(element, 'margin', axis.start);
  const centred = isCentred(element, axis) && !isOutOfFlow(element);
  if (centred) px = Math.max(0, (contentSize(parent, axis).px - outerSize(element, axis).px) / 2);
  else if (axis === Y) for (const node of earlier) px += node.nodeType === ELEMENT ? extent(node, Y).px : fontSize(parent) * LINE_HEIGHT;
  const standsAlone = axis === X && !isInline(element) && !isFlexible(parent);
  const collapses = axis === Y && !isInline(element) && !centred && px !== 0;
  const crowded = !standsAlone && (earlier.length > 0 || (centred && siblings.length > 1));
  return { px: start.px + px, guessed: start.guessed || crowded || collapses || valueOf(element, 'float') === 'right' };
}

/** Where an absolutely positioned element starts, if its insets say. */
function insetStart(element, axis) {
  const [before, after] = [axis.start, axis.end].map((side) => length(element, side, axis));
  if (!before && !after) return undefined;
  const container = containerOf(element);
  const origin = container ? plus(borderStart(container, axis), edge(container, 'border', axis.start)) : exact(0);
  const centred = before && after && valueOf(element, `margin-${axis.start}`) === 'auto';
  if (before && !centred) return { px: origin.px + before.px + edge(element, 'margin', axis.start), guessed: origin.guessed || before.guessed };
  const [whole, size] = [room(element, axis), outerSize(element, axis)];
  const last = whole.px - after.px - size.px - edge(element, 'margin', axis.end);
  return { px: origin.px + (centred ? (before.px + last) / 2 : last), guessed: origin.guessed || whole.guessed || size.guessed };
}

/** @type {(element: Element, axis: Axis) => Measure} From the window's edge to the element's border. */
export const borderStart = cachedPerAxis((element, axis) => {
  const start = (isOutOfFlow(element) && insetStart(element, axis)) || flowStart(element, axis);
  const shift = valueOf(element, 'position') === 'relative' ? length(element, axis.start, axis)?.px ?? 0 : 0;
  const transform = valueOf(element, 'transform');
  const moved = /^translate\(([^,()]*),([^,()]*)\)$/.exec(transform)?.[axis.index + 1].trim();
  const px = start.px + shift + (pixels(moved ?? '', element, () => outerSize(element, axis).px) ?? 0);
  return { px, guessed: start.guessed || (transform !== 'none' && !moved) };
});
