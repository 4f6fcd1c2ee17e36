// Reads dates as Chromium does: the standard's format strictly, and anything else by loose rules
// that the standard leaves open. Text that names no zone is UTC, whatever the machine's zone is.

const { UTC } = Date;
const MONTHS = 'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ');
const ZONES = new Map(Object.entries({ ut: 0, utc: 0, z: 0, gmt: 0, edt: -4, est: -5, cdt: -5, cst: -6, mdt: -6, mst: -7, pdt: -7, pst: -8 }));
const ISO_DAY = /^((?!-0{6})[+-]\d{6}|\d{4})(?!\d)(?:-(0[1-9]|1[0-2])(?!\d)(?:-(0[1-9]|[12]\d|3[01])(?!\d))?)?/;
const ISO_TIME = /^t(\d\d):(\d\d)(?::(\d\d)(?:\.(\d+))?)?(?:z|([+-])([01]\d|2[0-3]):?([0-5]\d))?$/;
const TOKEN = /\d+|[A-\uffff](?:(?!\s)[A-\uffff])*|\s+|[^]/g;

const isNumber = (token) => /^\d/.test(token ?? '');
const isSign = (token) => token === '+' || token === '-';
const isDay = (number) => number >= 1 && number <= 31;
const milliseconds = (digits = '') => Number(digits.padEnd(3, '0').slice(0, 3));

/**
 * @param {number[]} day The year, month from 1, and day.
 * @param {number[]} time Hours to milliseconds.
 * @param {number} zone Minutes east.
 */
function compose([year, month, day], [hour = 0, minute = 0, second = 0, fraction = 0], zone) {
  const isTime = hour < 24 ? minute < 60 && second < 60 && fraction < 1000 : hour === 24 && minute + second + fraction === 0;
  if (!isTime || month < 1 || month > 12 || !isDay(day)) return NaN;
  // Counting in months keeps the years 0 to 99 from being taken as 1900 to 1999.
  return UTC(2000, (year - 2000) * 12 + month - 1, day, hour, minute - zone, second, fraction);
}

/** @param {string} text @returns {string} With one mark for each comment in brackets, which may nest or be left open. */
function withoutComments(text) {
  let depth = 0;
  return text.replace(/[^]/g, (character) => {
    if (character === '(') return depth++ === 0 ? '#' : '';
    if (depth === 0) return character;
    if (character === ')') depth -= 1;
    return '';
  });
}

/** The fields of a loosely written date, gathered a token at a time. Each method is false for a token that cannot be there. */
class LooseDate {
  time = [];
  /** @type {{sign: number, hours: number, minutes?: number} | undefined} */
  zone;
  month;
  halfDay;

  /** @param {number[]} day The numbers read so far. @param {string[]} tokens The rest. */
  constructor(day, tokens) {
    Object.assign(this, { day, tokens, hasNumber: day.length > 0 });
  }

  #skip(symbol) { return this.tokens[0] === symbol && Boolean(this.tokens.shift()); }
  #timeTakes(number) { return this.time.length > 0 && number < [0, 60, 60, 1000, 0][this.time.length]; }
  #endTime(...numbers) { this.time = [...this.time, ...numbers, 0, 0].slice(0, 4); }

  #number(number) {
    this.hasNumber = true;
    if (this.#skip(':')) {
      if (this.#skip(':')) return this.time.push(number, 0) === 2;
      this.#skip('.');
      return this.time.push(number) <= 4;
    }
    if (this.#skip('.') && this.#timeTakes(number)) {
      if (!isNumber(this.tokens[0])) return false;
      this.#endTime(number, milliseconds(this.tokens.shift()));
    } else if (this.zone && this.zone.minutes === undefined && number < 60) {
      this.zone.minutes = number;
    } else if (this.#timeTakes(number)) {
      this.#endTime(number);
      return /^(|\s+|z|[+-])$/.test(this.tokens[0] ?? '');
    } else {
      this.#skip('-');
      return this.day.push(number) <= 3;
    }
    return true;
  }

  #word(word) {
    if ((word === 'am' || word === 'pm') && this.time.length > 0) {
      this.halfDay = word === 'pm' ? 12 : 0;
    } else if (MONTHS.includes(word.slice(0, 3))) {
      this.month = MONTHS.indexOf(word.slice(0, 3)) + 1;
      this.#skip('-');
    } else if (ZONES.has(word) && this.hasNumber) {
      this.zone = { sign: 1, hours: ZONES.get(word), minutes: 0 };
    } else {
      return !this.hasNumber && !isNumber(this.tokens[0]);
    }
    return true;
  }

  #offset(sign) {
    const digits = isNumber(this.tokens[0]) ? this.tokens.shift() : '';
    this.hasNumber = true;
    if (this.tokens[0] === ':') this.zone = { sign, hours: Number(digits) };
    else if (digits.length > 2) this.zone = { sign, hours: Number(digits.slice(0, -2)), minutes: Number(digits.slice(-2)) };
    else this.zone = { sign, hours: Number(digits), minutes: 0 };
    return this.tokens[0] === ':' || (digits.length > 0 && digits.length <= 4);
  }

  #take(token) {
    if (isNumber(token)) return this.#number(Number(token));
    if (/^[A-\uffff]/.test(token) && token.trim()) return this.#word(token);
    if (isSign(token) && (this.time.length > 0 || (this.zone?.hours === 0 && this.zone.minutes === 0))) return this.#offset(token === '-' ? -1 : 1);
    return !(this.hasNumber && (isSign(token) || token === ')'));
  }

  read() {
    while (this.tokens.length > 0) if (!this.#take(this.tokens.shift())) return NaN;
    const { time, month, halfDay, zone } = this;
    const [first, second = 1, third = 1] = this.day;
    if (first === undefined || (halfDay !== undefined && time[0] > 12)) return NaN;
    if (halfDay !== undefined) time[0] = (time[0] % 12) + halfDay;
    const dayFirst = month ? [second, month, first] : [third, first, second];
    const [year, ...rest] = isDay(first) ? dayFirst : [first, ...(month ? [month, second] : [second, third])];
    const century = year < 50 ? 2000 : year < 100 ? 1900 : 0;
    return compose([year + (year < 0 ? 0 : century), ...rest], time, zone ? zone.sign * (zone.hours * 60 + (zone.minutes ?? 0)) : 0);
  }
}

/** @param {unknown} value @returns {number} As `Date.parse`. */
export function parse(value) {
  const text = `${value}`.toLowerCase();
  const [start = '', ...fields] = ISO_DAY.exec(text) ?? [];
  const day = fields.filter(Boolean).map(Number);
  const rest = text.slice(start.length);
  if (start && (rest === '' || /^t(?![a-z])/.test(rest))) {
    const [whole, hour, minute, second, fraction, sign, zoneHours = 0, zoneMinutes = 0] = ISO_TIME.exec(rest || 't00:00') ?? [];
    const zone = (sign === '-' ? -1 : 1) * (zoneHours * 60 + Number(zoneMinutes));
    return whole ? compose([...day, 1, 1], [Number(hour), Number(minute), Number(second ?? 0), milliseconds(fraction)], zone) : NaN;
  }
  // A dash that follows a year or a month is part of the date, and no sign.
  return new LooseDate(day, withoutComments(start && day.length < 3 ? rest.replace(/^-/, '') : rest).match(TOKEN) ?? []).read();
}
