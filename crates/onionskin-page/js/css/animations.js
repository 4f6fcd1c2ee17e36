// CSS animations and transitions are not run, but games wait for them to end. An element that
// listens for that hears it once the declared time has passed.
import { setTimer } from '../core/clock.js';
import { lacks } from '../core/notices.js';
import { fire, whenListening } from '../dom/events.js';
import { version } from '../dom/tree.js';
import { isRendered } from './boxes.js';
import { split } from './declarations.js';
import { declaredStyle } from './sheets.js';

/** @typedef {{element: Element, kind: 'animation' | 'transition', type: string, state: string}} Watch */

/** @type {Watch[]} */
let watches = [];
let seen = -1;

/**
 * @param {Element} element
 * @param {string} name
 */
function declared(element, name) {
  const style = declaredStyle(element);
  return style.get(name) ?? style.get(`-webkit-${name}`) ?? '';
}

/** @param {Watch} watch @returns {string} What starts it anew when it changes. */
function stateOf({ element, kind }) {
  if (!isRendered(element)) return '';
  return kind === 'animation' ? declared(element, kind) + declared(element, 'animation-name') : [...declaredStyle(element)].join();
}

/** @param {Watch} watch @returns {number} Its length with its delay, in milliseconds; 0 if it never ends. */
function lengthOf({ element, kind }) {
  const text = ['', '-duration', '-delay', '-iteration-count'].map((part) => split(declared(element, kind + part), ',')[0] ?? '').join(' ');
  const times = [...text.matchAll(/([\d.]+)(m?)s\b/g)].map(([, value, milli]) => value * (milli ? 1 : 1000));
  return text.includes('infinite') ? 0 : times.reduce((sum, time) => sum + time, 0);
}

/** Starts the wait for each animation that the page has set off since this was last called. */
export function startAnimations() {
  if (seen === version) return;
  seen = version;
  watches = watches.filter(({ element }) => element.isConnected);
  for (const watch of watches) {
    const state = stateOf(watch);
    const length = state && state !== watch.state && lengthOf(watch);
    watch.state = state;
    if (!length) continue;
    lacks(undefined, `a CSS ${watch.kind}`, 'nothing moves, but its end is announced on time', '');
    setTimer(() => watch.state === state && fire(watch.element, watch.type, { bubbles: true, elapsedTime: length / 1000 }), length);
  }
}

for (const [kind, types] of [['animation', ['animationend', 'webkitAnimationEnd']], ['transition', ['transitionend', 'webkitTransitionEnd']]]) {
  for (const type of types) {
    whenListening.set(type, (element) => {
      if (!element.localName) return;
      const known = watches.find((watch) => watch.element === element && watch.kind === kind);
      // The prefixed event is sent only where nothing listens for the standard one.
      if (known && type === types[0]) known.type = type;
      if (!known) watches.push({ element, kind, type, state: '' });
      seen = -1;
    });
  }
}
