// Which of several elements is painted over which.
import { isPositioned } from './boxes.js';
import { valueOf } from './values.js';

/** @param {Element | null} element @returns {number} The outermost `z-index` that applies; a positioned box beats one that is not. */
function level(element) {
  if (!element) return 0;
  const outer = level(element.parentElement);
  if (!isPositioned(element)) return outer;
  const own = parseInt(valueOf(element, 'z-index'), 10) || 0;
  const INNER_WEIGHT = 1e-6;
  return Math.abs(outer) >= 1 ? outer + own * INNER_WEIGHT : own || 0.5;
}

/**
 * @param {Element[]} elements In document order.
 * @returns {Element[]} From the bottom to the top.
 */
export function stackingOrder(elements) {
  return elements.toSorted((a, b) => level(a) - level(b));
}
