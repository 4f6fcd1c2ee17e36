// `performance` and `scheduler`, on the virtual clock. The page's marks and measures are the only entries.
import { EPOCH, setTimer } from '../core/clock.js';
import { expose, exposeClasses, host, ignoreCalls } from '../core/host.js';
import { invoke, queueLoad } from '../core/tasks.js';
import { EventTarget } from '../dom/events.js';

/** @type {PerformanceEntry[]} */
let entries = [];
/** @type {Map<string, number>} When each mark was last made. */
const marks = new Map();
/** @type {Set<(entry: PerformanceEntry) => void>} */
const observers = new Set();

class PerformanceEntry {
  toJSON() { return { ...this }; }
}

/** @param {{entryType: string, name: string, startTime: number, duration: number, detail: unknown}} members */
function record(members) {
  const entry = Object.assign(new PerformanceEntry(), members);
  entries.push(entry);
  for (const observe of observers) observe(entry);
  return entry;
}

/** @param {string | number | undefined} mark */
function timeOf(mark) {
  if (typeof mark !== 'string') return mark;
  if (marks.has(mark) || mark in performance.timing) return marks.get(mark) ?? 0;
  throw new DOMException(`the mark ${mark} does not exist`, 'SyntaxError');
}

/** @param {string} type @param {string} [name] */
function clear(type, name) {
  entries = entries.filter((entry) => entry.entryType !== type || (name !== undefined && entry.name !== name));
}

/** @param {() => PerformanceEntry[]} all */
const entryList = (all) => ({
  getEntries: () => all().toSorted((a, b) => a.startTime - b.startTime),
  getEntriesByType(type) { return this.getEntries().filter(({ entryType }) => entryType === type); },
  getEntriesByName(name, type) { return this.getEntries().filter((entry) => entry.name === name && entry.entryType === (type ?? entry.entryType)); },
});

class Performance extends EventTarget {
  timeOrigin = EPOCH;
  timing = Object.fromEntries('navigationStart fetchStart responseEnd domInteractive domComplete loadEventStart loadEventEnd'.split(' ').map((name) => [name, EPOCH]));
  navigation = { type: 0, redirectCount: 0 };
  /** Constant, since the real figures would show the collector. */
  memory = { usedJSHeapSize: 1e7, totalJSHeapSize: 1e7, jsHeapSizeLimit: 2 ** 32 };

  mark(name, { startTime = host.now(), detail = null } = {}) {
    marks.set(`${name}`, startTime);
    return record({ entryType: 'mark', name: `${name}`, startTime, duration: 0, detail });
  }

  measure(name, first, last) {
    const { start, end, duration, detail = null } = typeof first === 'object' && first ? first : { start: first, end: last };
    const to = timeOf(end) ?? (start === undefined || duration === undefined ? host.now() : timeOf(start) + duration);
    const startTime = timeOf(start) ?? (duration === undefined ? 0 : to - duration);
    return record({ entryType: 'measure', name: `${name}`, startTime, duration: to - startTime, detail });
  }

  clearMarks(name) {
    if (name === undefined) marks.clear();
    marks.delete(name);
    clear('mark', name);
  }

  clearMeasures(name) { clear('measure', name); }
}
expose({ now: host.now, ...entryList(() => entries) }, Performance.prototype);
ignoreCalls(Performance.prototype, 'clearResourceTimings setResourceTimingBufferSize');
const performance = new Performance();

class PerformanceObserver {
  static supportedEntryTypes = ['mark', 'measure'];
  #callback;
  #types = [];
  #waiting = [];

  #hear = (entry) => {
    if (!this.#types.includes(entry.entryType) || this.#waiting.push(entry) > 1) return;
    queueLoad(() => {
      const heard = this.takeRecords();
      if (heard.length > 0) invoke(this.#callback, this, [entryList(() => heard), this]);
    });
  };

  constructor(callback) { this.#callback = callback; }
  takeRecords() { return this.#waiting.splice(0); }
  disconnect() { observers.delete(this.#hear); }

  observe({ type, entryTypes = [...this.#types, type] }) {
    this.#types = entryTypes;
    observers.add(this.#hear);
  }
}

/** Tasks run in the order they are posted, whatever their priority. */
const scheduler = {
  yield: () => new Promise((resolve) => { setTimer(resolve, 0); }),
  async postTask(callback, options) {
    await new Promise((resolve) => { setTimer(resolve, options?.delay); });
    options?.signal?.throwIfAborted();
    return callback();
  },
};

exposeClasses({ Performance, PerformanceEntry, PerformanceObserver });
expose({ performance, scheduler });
