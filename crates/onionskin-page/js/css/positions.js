// Where an element's box lies before transforms. As with sizes, an estimate is marked as a guess.
import { ELEMENT } from '../dom/tree.js';
import {
  LINE_HEIGHT, X, Y, alignment, cachedPerAxis, containerOf, contentSize, edge, exact, extent, flowAxis, flowing, isFlexible, isInline,
  isOutOfFlow, length, marginChild, outerMargin, outerSize, plus, room, textOf,
} from './boxes.js';
import { fontSize, valueOf } from './values.js';

/** Whether the element sits in the middle of the room that it has. */
function isCentred(element, axis) {
  const parent = element.parentElement;
  const hasAutoMargins = [axis.start, axis.end].every((side) => valueOf(element, `margin-${side}`) === 'auto');
  if (isFlexible(parent)) return hasAutoMargins || alignment(element, axis) === 'center';
  return axis === X && (isInline(element) ? valueOf(parent, 'text-align') === 'center' : hasAutoMargins);
}

/** Where the element would start if it were not positioned. */
function flowStart(element, axis) {
  const parent = element.parentElement;
  if (!parent) return exact(edge(element, 'margin', axis.start));
  const start = plus(borderStart(parent, axis), edge(parent, 'border', axis.start) + edge(parent, 'padding', axis.start));
  if (axis === Y && marginChild(parent, 'top') === element) return start;
  const siblings = flowing(parent);
  const nodes = [...parent.childNodes].filter((node) => node === element || siblings.includes(node) || textOf(node));
  const inLine = flowAxis(parent) === axis ? nodes : [element];
  const total = (list) => list.reduce((sum, node) => sum + (node.nodeType === ELEMENT ? extent(node, axis).px : fontSize(parent) * LINE_HEIGHT), 0);
  const centred = isCentred(element, axis) && !isOutOfFlow(element);
  const spare = centred ? Math.max(0, contentSize(parent, axis).px - total(inLine)) / 2 : 0;
  const px = start.px + spare + total(inLine.slice(0, inLine.indexOf(element))) + outerMargin(element, axis.start);
  const standsAlone = axis === X && !isInline(element) && !isFlexible(parent) && valueOf(element, 'float') === 'none';
  const crowded = !standsAlone && (nodes[0] !== element || (centred && nodes.length > 1));
  const placedOtherwise = valueOf(element, 'float') === 'right' || /table/.test(valueOf(parent, 'display'))
    || (isFlexible(parent) && (isOutOfFlow(element) || /end|space/.test(alignment(element, axis))));
  return { px, guessed: start.guessed || crowded || placedOtherwise || (centred && (contentSize(parent, axis).guessed || outerSize(element, axis).guessed)) };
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

/** @type {(element: Element, axis: import('./boxes.js').Axis) => import('./boxes.js').Measure} From the window's edge to the element's border. */
export const borderStart = cachedPerAxis((element, axis) => {
  const start = (isOutOfFlow(element) && insetStart(element, axis)) || flowStart(element, axis);
  return plus(start, valueOf(element, 'position') === 'relative' ? length(element, axis.start, axis)?.px ?? 0 : 0);
});
