// `Intl`, and the `toLocale...` methods that rest on it. The engine has neither.
import { expose } from '../core/host.js';
import { standIn } from '../core/stand-ins.js';
import { DateTimeFormat } from './date.js';
import { NumberFormat } from './number.js';
import { canonicalLocales, lacksIntl, remembered } from './options.js';
import { Collator, PluralRules, Segmenter } from './text.js';

const Intl = Object.defineProperty({}, Symbol.toStringTag, { value: 'Intl' });
const { getTime } = Date.prototype;

for (const [name, Class] of Object.entries({ Collator, DateTimeFormat, NumberFormat, PluralRules, Segmenter })) {
  expose({ supportedLocalesOf: canonicalLocales }, Class);
  Object.defineProperty(Class.prototype, Symbol.toStringTag, { value: `Intl.${name}` });
  // The older ones may be called without `new`.
  expose({ [name]: new Proxy(Class, { apply: (target, receiver, args) => new Class(...args.slice(0, 2)) }) }, Intl);
}
expose({ getCanonicalLocales: canonicalLocales }, Intl);
standIn('intl', Intl, 'Intl.', 'DisplayNames DurationFormat ListFormat Locale RelativeTimeFormat supportedValuesOf');

const numberFormat = remembered((locales, options) => new NumberFormat(locales, options).format);
for (const { prototype } of [Number, BigInt]) {
  const { valueOf } = prototype;
  expose({ toLocaleString(locales, options) { return numberFormat(locales, options)(valueOf.call(this)); } }, prototype);
}

for (const prototype of [Array.prototype, Object.getPrototypeOf(Uint8Array.prototype)]) {
  expose({ toLocaleString(locales, options) { return Array.from(this, (item) => item?.toLocaleString(locales, options) ?? '').join(); } }, prototype);
}

for (const [name, wanted] of Object.entries({ toLocaleString: 'both', toLocaleDateString: 'date', toLocaleTimeString: 'time' })) {
  const dateFormat = remembered((locales, options) => new DateTimeFormat(locales, options, wanted).format);
  expose({
    [name](locales, options) { return Number.isNaN(getTime.call(this)) ? 'Invalid Date' : dateFormat(locales, options)(getTime.call(this)); },
  }, Date.prototype);
}

const collator = remembered((locales, options) => new Collator(locales, options).compare);
let usualOrder;
expose({
  localeCompare(other, locales, options) {
    const compare = locales === undefined && options === undefined ? (usualOrder ??= collator()) : collator(locales, options);
    return compare(this, other);
  },
}, String.prototype);

for (const letters of ['Upper', 'Lower']) {
  expose({
    [`toLocale${letters}Case`](locales) {
      if (/^(az|el|lt|tr)\b/.test(canonicalLocales(locales)[0])) lacksIntl(`changing case in the locale ${locales}`, 'en-US is used');
      return `${this}`[`to${letters}Case`]();
    },
  }, String.prototype);
}

expose({ Intl });
