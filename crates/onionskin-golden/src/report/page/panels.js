// The text round the picture. Everything goes in as text nodes, never as markup.
import { pixelAt } from './data.js';

/**
 * @param {string} id
 * @returns {HTMLElement}
 */
export const byId = (id) => document.getElementById(id);

/**
 * @param {string} tag
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, ...children) {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/**
 * @param {number[][]} spans
 * @returns {number} How many frames they hold.
 */
const frameCount = (spans) => spans.reduce((sum, [first, last]) => sum + last + 1 - first, 0);

/**
 * @param {import('./data.js').Failure[]} failures
 * @param {(index: number) => void} choose
 */
export function listFailures(failures, choose) {
  byId('count').textContent = counted(failures.length, 'failure');
  failures.forEach(({ name, differing, checked }, index) => {
    const share = element('small', `${frameCount(differing)} of ${counted(frameCount(checked), 'frame')}`);
    byId('failures').appendChild(element('button', name, share)).onclick = () => choose(index);
  });
}

/**
 * @param {import('./data.js').Failure} failure
 * @param {number} index Its place in the list.
 */
export function describeFailure(failure, index) {
  [...byId('failures').children].forEach((button, place) => (button.ariaPressed = String(place === index)));
  byId('failures').children[index].scrollIntoView({ block: 'nearest' });
  for (const id of ['name', 'headline', 'command']) byId(id).textContent = failure[id];
  byId('notes').replaceChildren(...failure.notes.map((note) => element('p', note)));
  byId('carried').textContent = `pictures in this report (${counted(failure.frames.length, 'frame')})`;
  byId('copy').textContent = 'Copy';
}

/**
 * @param {string} id
 * @param {import('./data.js').Call[]} calls
 */
export function listCalls(id, calls) {
  byId(id).replaceChildren(...calls.map(({ site, call, remark, hidden = false }) => {
    const item = element('li', element('b', site), call, element('small', remark));
    item.classList.toggle('hidden', hidden);
    return item;
  }));
}

/** @param {?import('./data.js').Frame} frame */
export function describeFrame(frame) {
  const { actual, expected, packed } = frame ?? {};
  const sizes = expected && [expected, actual].map(({ width, height }) => `${width}x${height}`);
  let summary = packed?.explanation?.summary ?? 'No pixel differs.';
  if (!expected) summary = 'There is no expected picture to compare with.';
  else if (sizes[0] !== sizes[1]) summary = `Expected ${sizes[0]}, got ${sizes[1]}.`;
  byId('frame').textContent = frame ? `frame ${packed.frame}` : '';
  byId('summary').textContent = summary;
  listCalls('suspects', packed?.explanation?.suspects ?? []);
}

/**
 * @param {?import('./data.js').Frame} frame
 * @param {?number[]} position
 */
export function describePixel(frame, position) {
  byId('position').textContent = frame && position ? `(${position.join(', ')})` : '';
  if (!frame || !position) return byId('values').replaceChildren('Click a pixel to see what painted it.');
  byId('values').replaceChildren(...['expected', 'actual'].map((side) => {
    const rgba = pixelAt(frame[side], position);
    const hex = rgba ? `#${rgba.map((level) => level.toString(16).padStart(2, '0')).join('')}` : 'none';
    const swatch = element('i');
    swatch.style.background = hex;
    return element('div', swatch, `${side.padEnd(9)}${hex}  ${rgba?.join(' ') ?? ''}`);
  }));
}
