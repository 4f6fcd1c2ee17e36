// Where a box appears in the window once CSS transforms have moved and scaled it.
import { DOMMatrix } from '../canvas/geometry.js';
import { cachedPerNode } from '../dom/tree.js';
import { X, Y, outerSize } from './boxes.js';
import { split } from './declarations.js';
import { borderStart } from './positions.js';
import { declaredStyle } from './sheets.js';
import { pixels, valueOf } from './values.js';

const ORIGINS = { left: '0', top: '0', center: '50%', right: '100%', bottom: '100%' };

/** @param {Element} element @returns {DOMMatrix | null} Its own transform in window coordinates; null if it cannot be read. */
function ownMatrix(element) {
  const inPixels = (text, axis) => pixels(text, element, () => outerSize(element, axis).px) ?? 0;
  const list = valueOf(element, 'transform').replace(/translate(X|Y|Z|3d)?\(([^()]*)\)/gi, (call, kind = '', args) => {
    const [x, y = '0'] = { y: ['0', args], z: ['0'] }[kind.toLowerCase()] ?? split(args, ',');
    return `translate(${inPixels(x, X)}, ${inPixels(y, Y)})`;
  });
  const words = split(valueOf(element, 'transform-origin'), ' ');
  if (/^(top|bottom)$/.test(words[0]) || /^(left|right)$/.test(words[1])) words.unshift(words[1] ?? 'center');
  const [x, y] = [X, Y].map((axis) => {
    const word = words[axis.index] ?? 'center';
    return borderStart(element, axis).px + inPixels(ORIGINS[word] ?? word, axis);
  });
  try {
    return new DOMMatrix().translateSelf(x, y).multiplySelf(new DOMMatrix(list)).translateSelf(-x, -y);
  } catch {
    return null;
  }
}

/** @type {(element: Element | null) => {matrix?: DOMMatrix, guessed: boolean}} With its ancestors'; no matrix when nothing is transformed. */
export const transformOf = cachedPerNode((element) => {
  if (!element) return { guessed: false };
  const outer = transformOf(element.parentElement);
  const guessed = outer.guessed || ['zoom', 'scale', 'translate', 'rotate'].some((name) => declaredStyle(element).has(name));
  if (valueOf(element, 'transform') === 'none') return { matrix: outer.matrix, guessed };
  const own = ownMatrix(element);
  return { matrix: own ? (outer.matrix ?? new DOMMatrix()).multiply(own) : outer.matrix, guessed: guessed || !own };
});

/**
 * @param {Element} element
 * @param {import('./boxes.js').Axis} axis
 * @returns {{start: import('./boxes.js').Measure, size: import('./boxes.js').Measure}} Of its bounding rectangle.
 */
export function shownSpan(element, axis) {
  const { matrix, guessed } = transformOf(element);
  const [start, size] = [borderStart(element, axis), outerSize(element, axis)];
  const sides = (along) => [0, 1].map((far) => borderStart(element, along).px + far * outerSize(element, along).px);
  const corners = matrix && sides(X).flatMap((x) => sides(Y).map((y) => matrix.transformPoint({ x, y })[axis === X ? 'x' : 'y']));
  const first = corners ? Math.min(...corners) : start.px;
  return {
    start: { px: first, guessed: guessed || start.guessed },
    size: { px: corners ? Math.max(...corners) - first : size.px, guessed: guessed || size.guessed },
  };
}
