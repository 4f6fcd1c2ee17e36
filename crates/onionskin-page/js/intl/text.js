// Sorting text in any language, splitting it into characters, and en-US plurals.
import { host } from '../core/host.js';
import { NumberFormat } from './number.js';
import { canonicalLocales, checkLocale, choice, lacksIntl } from './options.js';

export class Collator {
  #options;
  #number;

  constructor(locales, options) {
    const [locale = 'en-US'] = canonicalLocales(locales).filter((tag) => tag !== 'default');
    const sensitivity = choice(options, 'sensitivity', 'base accent case variant', 'variant');
    const caseFirst = choice(options, 'caseFirst', 'upper lower false');
    const [numeric, ignorePunctuation] = [options?.numeric, options?.ignorePunctuation].map((flag) => (flag === undefined ? flag : Boolean(flag)));
    const usage = choice(options, 'usage', 'sort search', 'sort');
    if (options?.collation) lacksIntl('the option collation');
    this.#number = host.collator(locale, sensitivity, caseFirst, numeric, ignorePunctuation);
    this.#options = { locale, usage, sensitivity, ignorePunctuation: Boolean(ignorePunctuation), collation: 'default', numeric: Boolean(numeric), caseFirst: caseFirst ?? 'false' };
  }

  get compare() { return (a, b) => host.collate(this.#number, a, b); }
  resolvedOptions() { return { ...this.#options }; }
}

export class Segmenter {
  #granularity;

  constructor(locales, options) { this.#granularity = choice(options, 'granularity', 'grapheme word sentence', 'grapheme'); }
  resolvedOptions() { return { locale: 'en-US', granularity: this.#granularity }; }

  segment(text) {
    if (this.#granularity !== 'grapheme') lacksIntl(`splitting text by ${this.#granularity}`, 'it is split into characters');
    const input = `${text}`;
    let end = 0;
    const segments = host.graphemeLengths(input).map((length) => ({ segment: input.slice(end, (end += length)), index: end - length, input }));
    return {
      containing: (at = 0) => segments.find(({ segment, index }) => at >= index && at < index + segment.length),
      [Symbol.iterator]: () => segments.values(),
    };
  }
}

export class PluralRules {
  #type;
  #digits;

  constructor(locales, options) {
    checkLocale(locales);
    this.#type = choice(options, 'type', 'cardinal ordinal', 'cardinal');
    this.#digits = new NumberFormat(undefined, { ...options, useGrouping: false, signDisplay: 'never' });
  }

  select(number) {
    const text = this.#digits.format(number);
    if (this.#type === 'cardinal') return text === '1' ? 'one' : 'other';
    return (Math.floor((text % 100) / 10) !== 1 && [undefined, 'one', 'two', 'few'][text % 10]) || 'other';
  }

  resolvedOptions() {
    return { locale: 'en', type: this.#type, pluralCategories: this.#type === 'cardinal' ? ['one', 'other'] : ['one', 'two', 'few', 'other'] };
  }
}
