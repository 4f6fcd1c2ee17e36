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
 * @param {string} site
 * @returns {HTMLElement} One that wraps after a folder, and not within a line's number.
 */
const siteElement = (site) => element('b', ...site.split(/(?<=\/)/).flatMap((part) => [part, element('wbr')]));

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
  failures.forEach(({ name, folder, differing, checked }, index) => {
    const state = differing.length ? `${frameCount(differing)} of ${counted(frameCount(checked), 'frame')}` : 'did not run';
    const hasNamesake = failures.some((other) => other.name === name && other.folder !== folder);
    const button = element('button', name, element('small', hasNamesake ? folder : ''), element('small', state));
    byId('failures').appendChild(button).onclick = () => choose(index);
  });
}

/**
 * @param {import('./data.js').Failure} failure
 * @param {number} index Its place in the list.
 */
export function describeFailure(failure, index) {
  [...byId('failures').children].forEach((button, place) => (button.ariaPressed = String(place === index)));
  byId('failures').children[index].scrollIntoView({ block: 'nearest' });
  for (const id of ['name', 'folder', 'headline', 'command']) byId(id).textContent = failure[id];
  document.body.className = failure.frames.length ? '' : 'no-frames';
  byId('accept').hidden = !failure.command;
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
    const item = element('li', siteElement(site), call, element('small', remark));
    item.classList.toggle('hidden', hidden);
    return item;
  }));
}

/**
 * @param {?import('./data.js').Frame} frame
 * @param {{mark: (finding: ?import('./data.js').Finding) => void, visit: (finding: import('./data.js').Finding) => void}} on
 */
export function describeFrame(frame, on) {
  const { expected, packed } = frame ?? {};
  const { summary = 'No pixel differs.', findings = [], suspects = [] } = packed?.explanation ?? {};
  byId('frame').textContent = frame ? `frame ${packed.frame}` : '';
  byId('summary').textContent = expected ? summary : 'There is no expected picture to compare with.';
  byId('findings').replaceChildren(...findings.map((finding) => {
    const { kind, site, call, change, details } = finding;
    const button = element('button', siteElement(site), call, element('em', change), ...details.map((line) => element('small', line)));
    button.dataset.kind = kind;
    button.onpointerenter = button.onfocus = () => on.mark(finding);
    button.onpointerleave = button.onblur = () => on.mark(null);
    button.onclick = () => on.visit(finding);
    return element('li', button);
  }));
  byId('changes').hidden = !findings.length;
  byId('blame').hidden = !suspects.length;
  listCalls('suspects', suspects);
}

/**
 * @param {?import('./data.js').Frame} frame
 * @param {?number[]} position
 * @param {Record<string, string>} labels What the two sides are called.
 */
export function describePixel(frame, position, labels) {
  byId('position').textContent = frame && position ? `(${position.join(', ')})` : '';
  if (!frame || !position) return byId('values').replaceChildren('Point at a pixel to see what painted it.');
  byId('values').replaceChildren(...['expected', 'actual'].map((side) => {
    const rgba = pixelAt(frame[side], position);
    const hex = rgba ? `#${rgba.map((level) => level.toString(16).padStart(2, '0')).join('')}` : 'none';
    const swatch = element('i');
    swatch.style.background = hex;
    return element('div', swatch, `${labels[side].padEnd(9)}${hex}  ${rgba?.join(' ') ?? ''}`);
  }));
}
