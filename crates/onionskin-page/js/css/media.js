// Media queries, answered for a desktop window with a mouse.
import { expose, settings } from '../core/host.js';
import { EventTarget } from '../dom/events.js';

const { width, height } = settings;
const NUMBERS = {
  width, height, 'device-width': width, 'device-height': height, 'aspect-ratio': width / height, 'device-pixel-ratio': 1, resolution: 1,
};
const KEYWORDS = {
  orientation: width > height ? 'landscape' : 'portrait', hover: 'hover', 'any-hover': 'hover', pointer: 'fine', 'any-pointer': 'fine',
  'prefers-color-scheme': 'light', 'prefers-reduced-motion': 'no-preference', 'display-mode': 'browser',
};

/** @param {string} text A length, a resolution or a ratio. */
function amount(text) {
  const [value, divisor = 1] = text.split('/').map(parseFloat);
  return (value / divisor) * (/em$/.test(text) ? 16 : /dpi$/.test(text) ? 1 / 96 : 1);
}

/** @param {string} term One of the parts that `and` joins. */
function holds(term) {
  if (!term.startsWith('(')) return term === 'screen' || term === 'all';
  const [, bound, name, operator, value] = /^\(\s*(?:-webkit-)?(min-|max-)?([\w-]+)\s*(:|[<>]=?|=)?\s*(.*?)\s*\)$/.exec(term) ?? [];
  if (!(name in NUMBERS)) return value ? KEYWORDS[name] === value : name in KEYWORDS && KEYWORDS[name] !== 'no-preference';
  const difference = NUMBERS[name] - amount(value);
  const relation = { 'min-': '>=', 'max-': '<=' }[bound] ?? operator?.replace(':', '=');
  return !relation || relation.includes(difference < 0 ? '<' : difference > 0 ? '>' : '=');
}

/** @param {string} list Queries separated by commas. */
export function matchesMedia(list) {
  return !list.trim() || list.toLowerCase().split(',').some((query) => {
    const [, negated, terms] = /^\s*(?:only\s+|(not)\s+)?([^]*?)\s*$/.exec(query);
    return terms.split(/\s*\band\b\s*/).every(holds) !== Boolean(negated);
  });
}

expose({
  matchMedia: (media) => Object.assign(new EventTarget(), {
    media, matches: matchesMedia(String(media)), addListener() {}, removeListener() {},
  }),
});
