// What a page can ask about styles and boxes.
import { capturedCanvases } from '../canvas/capture.js';
import { DOMRect } from '../canvas/geometry.js';
import { expose, host, mixin } from '../core/host.js';
import { flag, lacks, noteLayoutRead } from '../core/notices.js';
import { Document } from '../dom/document.js';
import { Element } from '../dom/element.js';
import { ID, lineage, page, wrap } from '../dom/tree.js';
import { view } from '../dom/window.js';
import { styleObject } from './declarations.js';
import { syncStyles } from './sheets.js';
import {
  AXES, BORDER, BORDER_SIZE, CLIENT_SIZE, EXTENT, OFFSET, SCROLL_SIZE, START, answer, doubtOf, isRendered, measure, reportGuess, scripted, valueOf,
} from './values.js';

/**
 * Input is relative to the captured canvas, so a page that subtracts its position gets the same wherever that is.
 * @param {Element} element
 */
const anchorsInput = (element) => element.contains(capturedCanvases()[0]);

for (const [axis, Size, Start] of [[0, 'Width', 'Left'], [1, 'Height', 'Top']]) {
  const metrics = { [`client${Size}`]: CLIENT_SIZE, [`scroll${Size}`]: SCROLL_SIZE, [`offset${Size}`]: BORDER_SIZE, [`offset${Start}`]: OFFSET, [`client${Start}`]: BORDER };
  for (const [name, metric] of Object.entries(metrics)) {
    Object.defineProperty(Element.prototype, name, {
      configurable: true,
      get() { return Math.round((metric === OFFSET && anchorsInput(this) ? measure : answer)(this, metric, axis, name)) + 0; },
    });
  }
}

const SIDES = [['x', START, 0], ['y', START, 1], ['width', EXTENT, 0], ['height', EXTENT, 1]];

/** @param {Element} element @returns {DOMRect} A side that is a guess is reported only when it is read. */
export function rectangleOf(element) {
  const rectangle = new DOMRect();
  for (const [name, metric, axis] of SIDES) {
    const value = (rectangle[name] = measure(element, metric, axis));
    const doubt = doubtOf(element, metric, axis);
    if (!doubt || (metric === START && anchorsInput(element))) continue;
    Object.defineProperty(rectangle, name, {
      get() {
        reportGuess(element, `the rectangle's ${name}`, doubt);
        return value;
      },
    });
  }
  if (element.isConnected) noteLayoutRead();
  return rectangle;
}

mixin({
  currentCSSZoom: 1,
  getBoundingClientRect() { return rectangleOf(this); },

  getClientRects() {
    const wraps = valueOf(this, 'display') === 'inline' && !this.clientWidth && this.offsetHeight > 1.9 * parseFloat(valueOf(this, 'font-size'));
    if (wraps) lacks('layout', 'a rectangle for each line of an inline element', 'there is one around them all');
    return Object.assign(isRendered(this) ? [rectangleOf(this)] : [], { item(index) { return this[index] ?? null; } });
  },

  get offsetParent() {
    syncStyles();
    return wrap(host.offsetParent(this[ID]));
  },

  checkVisibility({ checkOpacity, opacityProperty = checkOpacity, checkVisibilityCSS, visibilityProperty = checkVisibilityCSS } = {}) {
    return isRendered(this) && !(visibilityProperty && valueOf(this, 'visibility') !== 'visible')
      && !(opacityProperty && lineage(this).some((element) => valueOf(element, 'opacity') === '0'));
  },
}, Element.prototype);

/**
 * @param {number[]} point In the window.
 * @param {string} question What a guess would be reported as.
 * @returns {Element[]} From the top down.
 */
export function elementsAt([x, y], question) {
  syncStyles();
  const elements = host.elementsAt(x, y).map(wrap);
  const doubt = host.doubtAt((capturedCanvases()[0] ?? page.document)[ID], x, y);
  if (doubt) flag('layout', `${question} is a guess, as it rests on ${doubt}`);
  return elements;
}

mixin({
  elementFromPoint(x, y) { return this.elementsFromPoint(x, y)[0] ?? null; },

  elementsFromPoint(...point) {
    noteLayoutRead();
    const isInside = AXES.every((axis) => point[axis] >= 0 && point[axis] < [view.width, view.height][axis]);
    return isInside ? elementsAt(point, 'the element at a point') : [];
  },
}, Document.prototype);

/** @param {Element} element @param {string} name @param {string} pseudo */
function computedValue(element, name, pseudo) {
  const value = valueOf(element, name, pseudo);
  if (element.isConnected) noteLayoutRead();
  if (!pseudo) reportGuess(element, `the computed ${name}`, scripted.has(element) && /^(transform|opacity)$/.test(name) ? 'Element.animate' : host.computedDoubt(element[ID], name));
  return value;
}

/** @param {string} char @param {number} index @param {string} text */
const escapeChar = (char, index, text) => (char < ' ' || /\d/.test(char) ? `\\${char.charCodeAt(0).toString(16)} ` : text === '-' || char !== '-' ? `\\${char}` : char);

expose({
  getComputedStyle(element, pseudo) {
    if (!(element instanceof Element)) throw new TypeError('getComputedStyle needs an Element');
    return styleObject({ value: (name) => computedValue(element, name, pseudo ?? ''), names: host.computedNames });
  },
  CSS: {
    supports: (name, value) => host.supports(value === undefined ? `(${name})` : `(${name}: ${value})`),
    escape: (text) => String(text).replace(/^-$|(?<=^-?)\d|[^\w\u0080-\uffff-]/g, escapeChar),
    registerProperty: () => lacks('layout', 'CSS.registerProperty', 'the property has no initial value'),
  },
});
