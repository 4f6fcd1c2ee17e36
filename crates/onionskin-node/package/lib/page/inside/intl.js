// Stands in for the shim's own `Intl`. Node has all of it, but takes its defaults from the machine:
// here they are en-US, UTC and the page's clock.
import { dateNow } from 'onionskin:/core/clock.js';
import { expose } from 'onionskin:/core/host.js';

const { BigInt, Date, Intl, Number, Object, Proxy, Reflect, String } = globalThis;
const { getCanonicalLocales } = Intl;

/** @param {unknown} locales @returns {string | string[]} With en-US in case none of them is known. */
const orEnglish = (locales) => (locales === undefined || locales === 'en-US' ? 'en-US' : [...getCanonicalLocales(locales), 'en-US']);
/** @param {object} [options] */
const inUtc = (options) => (options?.timeZone === undefined ? { __proto__: options ?? null, timeZone: 'UTC' } : options);
/** @param {string} text Chromium keeps to a plain space before AM and PM. */
const spaced = (text) => text.replaceAll('\u202f', ' ');

for (const name of Object.getOwnPropertyNames(Intl).filter((key) => Intl[key].supportedLocalesOf)) {
  const pinned = ([locales, options]) => [orEnglish(locales), name === 'DateTimeFormat' ? inUtc(options) : options];
  const construct = (Class, args, Target) => Reflect.construct(Class, pinned(args), Target);
  expose({ [name]: new Proxy(Intl[name], { construct, apply: (Class, receiver, args) => Class(...pinned(args)) }) }, Intl);
}

const { prototype: dates } = Intl.DateTimeFormat;
const [{ get: formatter }, { formatToParts }] = [Object.getOwnPropertyDescriptor(dates, 'format'), dates];
Object.defineProperty(dates, 'format', {
  get() {
    const format = formatter.call(this);
    return (date = dateNow()) => spaced(format(date));
  },
});
expose({ formatToParts(date = dateNow()) { return formatToParts.call(this, date).map((part) => ({ ...part, value: spaced(part.value) })); } }, dates);

for (const name of ['toLocaleString', 'toLocaleDateString', 'toLocaleTimeString']) {
  const write = Date.prototype[name];
  expose({ [name](locales, options) { return spaced(write.call(this, orEnglish(locales), inUtc(options))); } }, Date.prototype);
}

for (const [{ prototype }, name] of [[Number, 'toLocaleString'], [BigInt, 'toLocaleString'], [String, 'toLocaleLowerCase'], [String, 'toLocaleUpperCase']]) {
  const write = prototype[name];
  expose({ [name](locales, options) { return write.call(this, orEnglish(locales), options); } }, prototype);
}

const { localeCompare } = String.prototype;
expose({ localeCompare(other, locales, options) { return localeCompare.call(this, other, orEnglish(locales), options); } }, String.prototype);
