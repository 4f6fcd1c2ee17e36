// An element's computed style and the numbers of its box, as the shim asks for them and as the page does.
import { host } from '../core/host.js';
import { flag, noteLayoutRead } from '../core/notices.js';
import { ID, lineage } from '../dom/tree.js';
import { syncStyles } from './sheets.js';

/** The numbers that a box has along each axis, in the order of `METRICS` in src/bindings/dom/styles.rs. */
export const [START, EXTENT, OFFSET, BORDER_SIZE, CLIENT_SIZE, CONTENT_SIZE, SCROLL_SIZE, BORDER, PADDING, SCROLL] = Array(10).keys();
export const AXES = [0, 1];

/** @type {Set<Element>} Those that `Element.animate` is moving, which their boxes do not show. */
export const scripted = new Set();

/** @param {Element} element @returns {string} A selector by which the user will know it. */
export const describe = (element) => host.describe(element[ID]);

/** @param {Element} element @returns {boolean} Whether it is in the page and not under `display: none`. */
export function isRendered(element) {
  syncStyles();
  return host.isRendered(element[ID]);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {string} [pseudo]
 * @returns {string} Empty outside the page.
 */
export function valueOf(element, name, pseudo = '') {
  syncStyles();
  return host.computed(element[ID], name, pseudo);
}

/** @param {Element} element @returns {number} In pixels. */
export const fontSize = (element) => parseFloat(valueOf(element, 'font-size'));

/**
 * @param {Node} node An element, or the document for the window.
 * @param {number} metric
 * @param {number} axis
 * @returns {number}
 */
export function measure(node, metric, axis) {
  syncStyles();
  return host.measure(node[ID], metric, axis);
}

/**
 * @param {Node} node
 * @param {number} metric
 * @param {number} axis
 * @returns {string | undefined} The layout that is lacking and that the number rests on. Measure first.
 */
export function doubtOf(node, metric, axis) {
  const mover = scripted.size > 0 && metric <= EXTENT && lineage(node).find((element) => scripted.has(element));
  return mover ? `Element.animate on ${describe(mover)}` : host.doubt(node[ID], metric, axis);
}

/**
 * @param {Element} element
 * @param {string} question
 * @param {string | undefined} doubt
 */
export function reportGuess(element, question, doubt) {
  if (!doubt) return;
  const remedy = /width|height|size/i.test(question) ? '; set it in CSS, or give the canvas its size with --canvas-size' : '';
  flag('layout', `${question} of ${describe(element)} is a guess, as it rests on ${doubt}${remedy}`);
}

/**
 * As `measure`, for a number that the page will see.
 * @param {Element} element
 * @param {number} metric
 * @param {number} axis
 * @param {string} question What the page asked for.
 */
export function answer(element, metric, axis, question) {
  const value = measure(element, metric, axis);
  if (value !== 0 || element.isConnected) noteLayoutRead();
  reportGuess(element, question, doubtOf(element, metric, axis));
  return value;
}
