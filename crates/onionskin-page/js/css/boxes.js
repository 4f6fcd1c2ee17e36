// The size of an element's box, as far as style sheets alone decide it.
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

export const LINE_HEIGHT = 1.15;
const LETTER_WIDTH = 0.5;
/** The gap under a canvas or image that stands on a line of text, in ems. */
const DESCENT = 0.25;

export const exact = (px) => ({ px, guessed: false });
const guess = (px) => ({ px, guessed: true });
/** @param {Measure} measure @param {number} px */
export const plus = (measure, px) => ({ px: measure.px + px, guessed: measure.guessed });
/** @param {(element: Element, axis: Axis) => unknown} compute */
export function cachedPerAxis(compute) {
  const caches = [X, Y].map((axis) => cachedPerNode((element) => compute(element, axis)));
  return (element, axis) => caches[axis.index](element);
}

export const isReplaced = (element) => ['canvas', 'img', 'video'].includes(element.localName);
/** A transformed box holds and layers its children as a positioned one does. */
export const isPositioned = (element) => valueOf(element, 'position') !== 'static' || valueOf(element, 'transform') !== 'none';
export const isOutOfFlow = (element) => ['absolute', 'fixed'].includes(valueOf(element, 'position'));
export const isFlexible = (element) => Boolean(element) && /flex|grid/.test(valueOf(element, 'display'));
export const isInline = (element) => valueOf(element, 'display').startsWith('inline') && !isOutOfFlow(element) && !isFlexible(element.parentElement);
export const flowing = (element) => [...element.children].filter((child) => valueOf(child, 'display') !== 'none' && !isOutOfFlow(child));

const isGrid = (element) => valueOf(element, 'display').endsWith('grid');
/** @param {Element} parent @returns {Axis} Along which its children are taken to follow one another. */
export const flowAxis = (parent) => (isFlexible(parent) && !isGrid(parent) && !valueOf(parent, 'flex-direction').startsWith('column') ? X : Y);

/** @param {Element} item A child of a flex or grid container. @param {Axis} axis @returns {string} Such as `center`. */
export function alignment(item, axis) {
  const parent = item.parentElement;
  if (isGrid(parent)) return valueOf(parent, axis === X ? 'justify-items' : 'align-items') || valueOf(parent, 'place-items') || valueOf(parent, 'place-content');
  return flowAxis(parent) === axis ? valueOf(parent, 'justify-content') : valueOf(item, 'align-self') || valueOf(parent, 'align-items');
}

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
export function room(element, axis) {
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
export function length(element, name, axis) {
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

/**
 * @param {Element} parent
 * @param {'top' | 'bottom'} side
 * @returns {Element | undefined} The child whose margin on that side merges with its parent's.
 */
export function marginChild(parent, side) {
  const isPlainBlock = valueOf(parent, 'display') === 'block' && parent.parentElement && !isOutOfFlow(parent) && !isFlexible(parent.parentElement);
  if (!isPlainBlock || isReplaced(parent) || edge(parent, 'padding', side) || edge(parent, 'border', side)) return undefined;
  if (side === 'bottom' && valueOf(parent, 'height') !== 'auto') return undefined;
  const children = flowing(parent);
  const child = [...parent.childNodes].filter((node) => children.includes(node) || textOf(node)).at(side === 'top' ? 0 : -1);
  return child?.nodeType === ELEMENT && !isInline(child) && valueOf(child, 'float') === 'none' ? child : undefined;
}

/** @param {Element} element @param {string} side @returns {number} Its margin, with those of its children that merge with it. */
export function outerMargin(element, side) {
  const child = (side === 'top' || side === 'bottom') && marginChild(element, side);
  return Math.max(edge(element, 'margin', side), child ? outerMargin(child, side) : -Infinity);
}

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

/** The content size of an element that fills `outer`. */
const filling = (element, axis, outer) => plus(outer, -both(element, 'margin', axis) - frame(element, axis));
const growth = (item) => parseFloat(valueOf(item, 'flex-grow') || valueOf(item, 'flex').replace('auto', '1')) || 0;

/** The size that a flex or grid container gives a child that asks for none. */
function stretchedSize(item, axis) {
  const parent = item.parentElement;
  const [whole, items] = [givenSize(parent, axis), flowing(parent)];
  if (!whole) return undefined;
  if (isGrid(parent) || flowAxis(parent) !== axis) {
    const stretches = /^(|normal|stretch)$/.test(alignment(item, axis)) && valueOf(item, `margin-${axis.start}`) !== 'auto';
    if (!stretches || (isGrid(parent) && isReplaced(item))) return undefined;
    return filling(item, axis, isGrid(parent) && items.length > 1 ? guess(whole.px / (axis === Y ? items.length : 1)) : whole);
  }
  if (!growth(item)) return undefined;
  const taken = items.filter((other) => !growth(other)).reduce((sum, other) => sum + extent(other, axis).px, 0);
  return filling(item, axis, guess(((whole.px - taken) * growth(item)) / items.reduce((sum, other) => sum + growth(other), 0)));
}

/** The size that an element which asks for none gets from what is around it. */
function automaticSize(element, axis) {
  if (isOutOfFlow(element)) {
    const insets = [axis.start, axis.end].map((side) => length(element, side, axis)?.px);
    return isReplaced(element) || insets.includes(undefined) ? undefined : filling(element, axis, plus(room(element, axis), -insets[0] - insets[1]));
  }
  if (isFlexible(element.parentElement)) return stretchedSize(element, axis);
  const isBlock = !isInline(element) && !isReplaced(element) && valueOf(element, 'float') === 'none' && !valueOf(element, 'display').includes('table');
  const stretches = axis === X ? isBlock : page.quirks && ['html', 'body'].includes(element.localName);
  const outer = stretches && !valueOf(element, axis.size).endsWith('-content') ? room(element, axis) : undefined;
  return outer && filling(element, axis, outer);
}

/** @param {Element} element @returns {number} Width over height as `aspect-ratio` gives it; NaN when it does not. */
function declaredRatio(element) {
  const [across, down = 1] = valueOf(element, 'aspect-ratio').split('/').map(parseFloat);
  return across / down;
}

/** @type {(element: Element, axis: Axis) => Measure | undefined} The content size, where it does not depend on the content. */
const givenSize = cachedPerAxis((element, axis) => {
  if (settings.canvasSize && element.localName === 'canvas' && element.matches((settings.selector ?? 'canvas'))) return exact(settings.canvasSize[axis.index]);
  if (!isReplaced(element) && valueOf(element, 'display') === 'inline' && isInline(element)) return undefined;
  const ratio = declaredRatio(element);
  const across = ratio && (axis === X ? asked(element, 'height', Y) : givenSize(element, X));
  const shaped = across && { px: axis === X ? across.px * ratio : across.px / ratio, guessed: across.guessed };
  const size = asked(element, axis.size, axis) ?? (shaped || automaticSize(element, axis));
  // The children of a flex container shrink, or grow, to share it.
  const parent = element.parentElement;
  const shares = size && isFlexible(parent) && !isOutOfFlow(element) && flowAxis(parent) === axis
    && (growth(element) > 0 || (flowing(parent).length > 1 && size.px >= givenSize(parent, axis)?.px));
  return size && limited(element, axis, shares ? guess(size.px) : size);
});

/** A canvas's or image's own size, scaled to keep its shape when the other side is set. */
function replacedSize(element, axis) {
  const other = axis === X ? Y : X;
  const [own, across] = [element[axis.size], element[other.size]];
  const set = givenSize(element, other) ?? limited(element, other, exact(across));
  return { px: across ? (own * set.px) / across : own, guessed: set.guessed };
}

/** The room that a child takes in its parent's flow. */
export function extent(child, axis) {
  const gap = axis === Y && isReplaced(child) && isInline(child) && !page.quirks ? DESCENT * fontSize(child) : 0;
  const margins = [axis.start, axis.end].filter((side) => axis === X || marginChild(child.parentElement, side) !== child);
  const size = outerSize(child, axis);
  return { px: margins.reduce((sum, side) => sum + outerMargin(child, side), size.px + gap), guessed: size.guessed || gap > 0 };
}

export const textOf = (node) => (node.nodeName === '#text' ? node.data.trim() : '');

/** Children are taken to follow one another without wrapping, and text to be one line. */
function sizeOfContents(element, axis) {
  const parts = flowing(element).map((child) => extent(child, axis));
  const letters = [...element.childNodes].map(textOf).join('').length;
  if (letters) parts.push(guess(fontSize(element) * (axis === X ? letters * LETTER_WIDTH : LINE_HEIGHT)));
  const px = parts.reduce((total, part) => (axis === flowAxis(element) ? total + part.px : Math.max(total, part.px)), 0);
  return { px, guessed: parts.length > 1 || parts.some((part) => part.guessed) || valueOf(element, 'display').includes('table') };
}

/** @type {(element: Element, axis: Axis) => Measure} Inside the padding. */
export const contentSize = cachedPerAxis((element, axis) =>
  givenSize(element, axis) ?? limited(element, axis, (isReplaced(element) ? replacedSize : sizeOfContents)(element, axis)));

/** @type {(element: Element, axis: Axis) => Measure} Outside the border. */
export const outerSize = (element, axis) => plus(contentSize(element, axis), frame(element, axis));
