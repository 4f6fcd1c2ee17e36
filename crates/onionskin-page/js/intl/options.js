// What the parts of `Intl` share: the one locale, and the reading of options.
import { host } from '../core/host.js';
import { lacks } from '../core/notices.js';

/** @param {unknown} locales @returns {string[]} */
export function canonicalLocales(locales) {
  const list = locales === undefined ? [] : typeof locales === 'string' ? [locales] : Array.from(locales);
  return list.map((locale) => {
    const canonical = host.canonicalLocale(`${locale}`);
    if (canonical === undefined) throw new RangeError(`Invalid language tag: ${locale}`);
    return canonical;
  });
}

/** @param {string} feature @param {string} [instead] */
export const lacksIntl = (feature, instead = 'it is ignored') => lacks('intl', feature, instead);

/** @param {unknown} locales Any but en-US is an error. */
export function checkLocale(locales) {
  if (locales === undefined || locales === 'en-US') return;
  const [locale = 'en'] = canonicalLocales(locales);
  // `default` is no language, so pages use it to ask for the browser's.
  if (!['en', 'en-US', 'default'].includes(locale)) lacksIntl(`the locale ${locale}`, 'en-US is used');
}

/**
 * @param {object | undefined} options
 * @param {string} name
 * @param {string} values Separated by spaces.
 * @param {string} [fallback]
 */
export function choice(options, name, values, fallback = undefined) {
  const value = options?.[name];
  if (value === undefined) return fallback;
  if (!values.split(' ').includes(`${value}`)) throw new RangeError(`Value ${value} out of range for the option ${name}`);
  return `${value}`;
}

/**
 * @param {object | undefined} options
 * @param {string} name
 * @param {number} least
 * @param {number} most
 * @returns {number | undefined}
 */
export function count(options, name, least, most) {
  const value = options?.[name];
  if (value === undefined) return undefined;
  if (!(value >= least && value <= most)) throw new RangeError(`${name} value is out of range`);
  return Math.floor(value);
}

/** @param {object} options @returns {object} Without those that are not set. */
export const defined = (options) => Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined));

/** @param {Array<{value: string}>} parts */
export const joined = (parts) => parts.map(({ value }) => value).join('');

/**
 * Charts format each label with the same arguments, and reading the options takes longer than the rest.
 * @template T
 * @param {(locales: unknown, options: unknown) => T} make
 * @returns {(locales: unknown, options: unknown) => T}
 */
export function remembered(make) {
  let last = {};
  return (locales, options) => {
    const key = JSON.stringify([locales, options]);
    if (key !== last.key) last = { key, made: make(locales, options) };
    return last.made;
  };
}
