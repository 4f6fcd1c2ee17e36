// `Date` on the virtual clock and in UTC. The engine's own reads the machine's clock and time zone.
import { dateNow as now } from '../core/clock.js';
import { expose } from '../core/host.js';
import { parse } from './date-syntax.js';

const EngineDate = Date;
const { prototype, UTC } = EngineDate;
const { getTime, toUTCString } = prototype;

/** @param {unknown[]} args Those of `new Date`. */
function timeOf(args) {
  if (args.length === 0) return now();
  if (args.length > 1) return UTC(...args);
  const [value] = args;
  if (typeof value === 'number' || value instanceof EngineDate) return value;
  const primitive = Object(value) === value ? prototype[Symbol.toPrimitive].call(value, 'number') : value;
  return typeof primitive === 'string' ? parse(primitive) : primitive;
}

const PageDate = function Date(...args) {
  return new.target ? Reflect.construct(EngineDate, [timeOf(args)], new.target) : new EngineDate(now()).toString();
};
PageDate.prototype = prototype;
expose({ now, parse, UTC }, PageDate);

for (const field of ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds']) {
  expose({ [`get${field}`]: prototype[`getUTC${field}`], [`set${field}`]: prototype[`setUTC${field}`] }, prototype);
}

/**
 * @param {(parts: Record<string, string>) => string} layout
 * @returns {Function} A method that writes a date.
 */
function writer(layout) {
  return function write() {
    if (Number.isNaN(getTime.call(this))) return 'Invalid Date';
    const [weekday, day, month, year, time] = toUTCString.call(this).replace(',', '').split(' ');
    return layout({ weekday, day, month, year, time });
  };
}

const day = (parts) => `${parts.weekday} ${parts.month} ${parts.day} ${parts.year}`;
const time = (parts) => `${parts.time} GMT+0000 (Coordinated Universal Time)`;

expose({
  constructor: PageDate,
  getDay: prototype.getUTCDay,
  getTimezoneOffset() { return Number.isNaN(getTime.call(this)) ? NaN : 0; },
  getYear() { return this.getUTCFullYear() - 1900; },
  setYear(year) { return this.setUTCFullYear(year >= 0 && year < 100 ? 1900 + Math.trunc(year) : year); },
  toDateString: writer(day),
  toTimeString: writer(time),
  toString: writer((parts) => `${day(parts)} ${time(parts)}`),
}, prototype);
expose({ Date: PageDate });
