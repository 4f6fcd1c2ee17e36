// Dates and times as en-US writes them, in UTC.
import { dateNow } from '../core/clock.js';
import { checkLocale, choice, count, defined, joined, lacksIntl } from './options.js';

const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const WEEKDAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const NAME_LENGTHS = { narrow: 1, short: 3, long: 9 };
const ZONE_NAMES = { short: 'UTC', long: 'Coordinated Universal Time', shortOffset: 'GMT+0', longOffset: 'GMT+00:00', shortGeneric: 'GMT+0', longGeneric: 'GMT+00:00' };
const [WORDS, NUMBERS] = ['narrow short long', 'numeric 2-digit'];
const FIELDS = {
  weekday: WORDS, era: WORDS, year: NUMBERS, month: `${NUMBERS} ${WORDS}`, day: NUMBERS, dayPeriod: WORDS,
  hour: NUMBERS, minute: NUMBERS, second: NUMBERS, timeZoneName: Object.keys(ZONE_NAMES).join(' '),
};
const DATE = { year: 'numeric', month: 'numeric', day: 'numeric' };
const TIME = { hour: 'numeric', minute: 'numeric', second: 'numeric' };
const DATE_STYLES = {
  full: { ...DATE, weekday: 'long', month: 'long' }, long: { ...DATE, month: 'long' }, medium: { ...DATE, month: 'short' }, short: { ...DATE, year: '2-digit' },
};
const TIME_STYLES = { full: { ...TIME, timeZoneName: 'long' }, long: { ...TIME, timeZoneName: 'short' }, medium: TIME, short: { ...TIME, second: undefined } };

/** By the fields asked for, where `M` is a month's name. Each letter stands for a part. */
const DATE_PATTERNS = {
  '': '', w: 'w', y: 'y', m: 'm', d: 'd', wd: 'd w', md: 'm/d', ym: 'm/y', ymd: 'm/d/y', wmd: 'w, m/d', wymd: 'w, m/d/y',
  M: 'm', Md: 'm d', yM: 'm y', yMd: 'm d, y', wMd: 'w, m d', wyMd: 'w, m d, y',
};
const TIME_PATTERNS = { '': '', h: 'h', i: 'i', s: 's', hi: 'h:i', his: 'h:i:s', is: 'i:s' };
const PART_TYPES = {
  w: 'weekday', y: 'year', m: 'month', d: 'day', h: 'hour', i: 'minute', s: 'second', f: 'fractionalSecond', a: 'dayPeriod', z: 'timeZoneName',
};

/**
 * @param {Intl.DateTimeFormatOptions | undefined} options
 * @param {'date' | 'time' | 'both' | 'any'} wanted What to write if the options name no field of it.
 */
function readFields(options, wanted) {
  const fields = defined({
    ...Object.fromEntries(Object.entries(FIELDS).map(([name, values]) => [name, choice(options, name, values)])),
    fractionalSecondDigits: count(options, 'fractionalSecondDigits', 1, 3),
  });
  const [dateStyle, timeStyle] = ['dateStyle', 'timeStyle'].map((name) => choice(options, name, 'full long medium short'));
  if (dateStyle || timeStyle) {
    if (Object.keys(fields).length > 0 || (wanted === 'date' && timeStyle) || (wanted === 'time' && dateStyle)) throw new TypeError('Invalid option: a style cannot be used here');
    return { ...DATE_STYLES[dateStyle], ...TIME_STYLES[timeStyle], dateStyle, timeStyle };
  }
  const hasDate = fields.weekday || fields.year || fields.month || fields.day;
  const hasTime = fields.hour || fields.minute || fields.second || fields.fractionalSecondDigits || fields.dayPeriod;
  if ({ date: hasDate, time: hasTime }[wanted] || (wanted !== 'date' && wanted !== 'time' && (hasDate || hasTime))) return fields;
  return { ...fields, ...(wanted === 'time' ? {} : DATE), ...(wanted === 'time' || wanted === 'both' ? TIME : {}) };
}

/** @param {Intl.DateTimeFormatOptions | undefined} options @param {object} fields */
function checkSupported(options, fields) {
  const { timeZone = 'UTC', calendar = 'gregory', numberingSystem = 'latn' } = options ?? {};
  if (!/^(etc\/)?(utc|gmt)$|^[+-]00:?00$/i.test(timeZone)) lacksIntl(`the time zone ${timeZone}`, 'UTC is used');
  if (calendar !== 'gregory') lacksIntl(`the calendar ${calendar}`);
  if (numberingSystem !== 'latn') lacksIntl(`the numbering system ${numberingSystem}`);
  for (const name of ['era', 'dayPeriod']) if (fields[name]) lacksIntl(`the option ${name}`);
}

/** @param {Intl.ResolvedDateTimeFormatOptions} options @returns {string} Text that is not a part is in quotes, or is no letter. */
function patternOf({ weekday, year, month, day, hour, minute, second, fractionalSecondDigits, timeZoneName, hour12 }) {
  const letters = (given) => Object.keys(given).filter((letter) => given[letter]).join('');
  const asked = letters({ w: weekday, y: year, [month in NAME_LENGTHS ? 'M' : 'm']: month, d: day });
  const clock = letters({ h: hour, i: minute, s: second });
  const isUsual = asked in DATE_PATTERNS && clock in TIME_PATTERNS && (second || !fractionalSecondDigits || !clock) && (hour || !clock || !timeZoneName);
  if (!isUsual) lacksIntl('this choice of date and time fields', 'they may be laid out otherwise');
  const date = DATE_PATTERNS[asked] ?? DATE_PATTERNS.wymd;
  const digits = [TIME_PATTERNS[clock] ?? TIME_PATTERNS.his, fractionalSecondDigits && 'f'].filter(Boolean).join('.');
  const time = [digits, hour12 && 'a', timeZoneName && 'z'].filter(Boolean).join(' ');
  const isBrief = asked === 'w' && hour && !timeZoneName && !fractionalSecondDigits && (hour12 || minute);
  return [date, time].filter(Boolean).join(isBrief ? ' ' : month === 'long' ? " 'at' " : ', ');
}

/** @param {Date} date @param {Intl.ResolvedDateTimeFormatOptions} options @returns {Record<string, string>} By letter. */
function valuesOf(date, options) {
  const number = (value, style) => (style === '2-digit' ? `${value % 100}`.padStart(2, '0') : `${value}`);
  const [year, hour] = [date.getUTCFullYear(), date.getUTCHours()];
  return {
    w: WEEKDAYS[date.getUTCDay()].slice(0, NAME_LENGTHS[options.weekday]),
    y: number(year > 0 ? year : 1 - year, options.year),
    m: options.month in NAME_LENGTHS ? MONTHS[date.getUTCMonth()].slice(0, NAME_LENGTHS[options.month]) : number(date.getUTCMonth() + 1, options.month),
    d: number(date.getUTCDate(), options.day),
    h: number({ h11: hour % 12, h12: hour % 12 || 12, h23: hour, h24: hour || 24 }[options.hourCycle], options.hour),
    i: number(date.getUTCMinutes(), options.minute),
    s: number(date.getUTCSeconds(), options.second),
    f: `${date.getUTCMilliseconds()}`.padStart(3, '0').slice(0, options.fractionalSecondDigits),
    a: hour < 12 ? 'AM' : 'PM',
    z: ZONE_NAMES[options.timeZoneName],
  };
}

export class DateTimeFormat {
  #options;
  /** @type {string[]} Literal text and the letters of parts, in turn. */
  #pieces;

  constructor(locales, options, wanted = 'any') {
    checkLocale(locales);
    const fields = readFields(options, wanted);
    checkSupported(options, fields);
    const cycle = options?.hour12 === undefined ? choice(options, 'hourCycle', 'h11 h12 h23 h24', 'h12') : options.hour12 ? 'h12' : 'h23';
    const hour12 = cycle === 'h11' || cycle === 'h12';
    const { hour, minute, second } = fields;
    this.#options = defined({
      locale: 'en-US', calendar: 'gregory', numberingSystem: 'latn', timeZone: 'UTC', ...(hour ? { hourCycle: cycle, hour12 } : {}), ...fields,
      hour: hour && (hour12 ? hour : '2-digit'),
      minute: minute && (hour || second ? '2-digit' : 'numeric'),
      second: second && (minute ? '2-digit' : 'numeric'),
    });
    this.#pieces = patternOf(this.#options).split(/(?<!')\b([a-z])\b/);
  }

  get format() { return (date) => joined(this.formatToParts(date)); }
  resolvedOptions() { return { ...this.#options }; }

  formatToParts(given = undefined) {
    const date = new Date(given === undefined ? dateNow() : Number(given));
    if (Number.isNaN(date.getTime())) throw new RangeError('Invalid time value');
    const values = valuesOf(date, this.#options);
    const toPart = (piece, i) => (i % 2 ? { type: PART_TYPES[piece], value: values[piece] } : { type: 'literal', value: piece.replaceAll("'", '') });
    return this.#pieces.map(toPart).filter(({ value }) => value);
  }

  formatRange(start, end) {
    lacksIntl('formatRange', 'both ends are written in full');
    return `${this.format(start)} – ${this.format(end)}`;
  }
}
