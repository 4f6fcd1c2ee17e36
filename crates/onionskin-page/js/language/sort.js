// `sort` and `toSorted` that ask their comparator the questions that Chromium's ask, in the same
// order. Games shuffle with `sort(() => Math.random() - 0.5)` and sort with `a > b`; the outcome of
// both depends on the algorithm, which is Powersort for arrays and a plain merge sort for typed arrays.
import { expose } from '../core/host.js';

/** @typedef {(a: unknown, b: unknown) => number} Compare */

const GALLOP_AFTER = 7;
const typedPrototype = Object.getPrototypeOf(Int8Array.prototype);
const { sort: engineSort, toSorted: engineToSorted } = Array.prototype;
const { sort: engineTypedSort, toSorted: engineTypedToSorted, values: typedValues } = typedPrototype;

/**
 * Makes `items[low..]` start with an ascending run, reversing a strictly descending one.
 * @param {unknown[]} items
 * @param {number} low
 * @param {Compare} compare
 * @returns {number} The run's end.
 */
function findRun(items, low, compare) {
  if (low + 1 === items.length) return low + 1;
  const descending = compare(items[low + 1], items[low]) < 0;
  let end = low + 2;
  while (end < items.length && compare(items[end], items[end - 1]) < 0 === descending) end += 1;
  for (let i = low, j = end - 1; descending && i < j; i++, j--) [items[i], items[j]] = [items[j], items[i]];
  return end;
}

/**
 * Extends the sorted `items[low..start]` to `end` by binary insertion.
 * @param {unknown[]} items
 * @param {number} low
 * @param {number} start
 * @param {number} end
 * @param {Compare} compare
 */
function insert(items, low, start, end, compare) {
  for (let next = start; next < end; next++) {
    const pivot = items[next];
    let left = low;
    for (let right = next; left < right;) {
      const middle = (left + right) >> 1;
      if (compare(pivot, items[middle]) < 0) right = middle;
      else left = middle + 1;
    }
    for (let i = next; i > left; i--) items[i] = items[i - 1];
    items[left] = pivot;
  }
}

/**
 * Searches outwards from one end of `items[low..high]` in doubling steps, then by halves.
 * @param {unknown[]} items
 * @param {number} low
 * @param {number} high
 * @param {boolean} fromEnd
 * @param {(item: unknown) => boolean} goesBefore
 * @returns {number} The index of the first item that does not go before.
 */
function gallop(items, low, high, fromEnd, goesBefore) {
  const hint = fromEnd ? high - 1 : low;
  const rightwards = goesBefore(items[hint]);
  const direction = rightwards ? 1 : -1;
  const reach = rightwards ? high - hint : hint - low + 1;
  let near = 0;
  let far = 1;
  while (far < reach && goesBefore(items[hint + direction * far]) === rightwards) [near, far] = [far, far * 2 + 1];
  far = Math.min(far, reach);
  let [left, right] = rightwards ? [hint + near + 1, hint + far] : [hint - far + 1, hint - near];
  while (left < right) {
    const middle = (left + right) >> 1;
    if (goesBefore(items[middle])) left = middle + 1;
    else right = middle;
  }
  return right;
}

/** One sort: the runs that wait to be merged, and how soon merging starts to gallop. */
class Merger {
  /**
   * @param {unknown[]} items
   * @param {Compare} compare
   */
  constructor(items, compare) {
    this.items = items;
    this.compare = compare;
    this.patience = GALLOP_AFTER;
    /** @type {Array<{start: number, power: number}>} Each with the power of the boundary before it. */
    this.runs = [];
  }

  /**
   * Adds a run, first merging those that belong deeper in the merge tree than the boundary before it.
   * @param {number} start
   * @param {number} end
   */
  add(start, end) {
    const middles = this.runs.length > 0 ? [this.runs.at(-1).start + start, start + end] : [0, Infinity];
    const cell = (middle, power) => Math.floor((middle * (1 << power)) / (2 * this.items.length));
    let power = 0;
    while (cell(middles[0], power) === cell(middles[1], power)) power += 1;
    while (this.runs.length > 1 && this.runs.at(-1).power > power) this.mergeBefore(this.runs.length - 1, start);
    this.runs.push({ start, power });
  }

  /** Merges what waits, down to one run. */
  finish() {
    const { runs, items } = this;
    while (runs.length > 1) {
      const last = runs.length - 1;
      const isThirdShorter = last > 1 && runs[last - 1].start - runs[last - 2].start < items.length - runs[last].start;
      if (isThirdShorter) this.mergeBefore(last - 1, runs[last].start);
      else this.mergeBefore(last, items.length);
    }
  }

  /**
   * @param {number} index A run to merge into the one before it.
   * @param {number} end Where it ends.
   */
  mergeBefore(index, end) {
    const [{ start }] = this.runs.splice(index, 1);
    this.merge(this.runs[index - 1].start, start, end);
  }

  /**
   * Merges two neighbouring runs, leaving alone the items at each end that are already in place.
   * @param {number} start
   * @param {number} middle
   * @param {number} end
   */
  merge(start, middle, end) {
    const { items, compare } = this;
    const low = gallop(items, start, middle, false, (item) => !(compare(items[middle], item) < 0));
    if (low === middle) return;
    const high = gallop(items, middle, end, true, (item) => compare(item, items[middle - 1]) < 0);
    if (high === middle) return;
    const left = { items: items.slice(low, middle), low: 0, high: middle - low };
    const right = { items: items.slice(middle, high), low: 0, high: high - middle };
    const backwards = left.high > right.high;
    this.interleave(left, right, backwards, backwards ? high - 1 : low);
  }

  /**
   * Fills `items` from `position` on. Going forwards, the first item is known to be the right run's
   * and the last to be the left's; going backwards, the reverse.
   * @param {{items: unknown[], low: number, high: number}} left
   * @param {{items: unknown[], low: number, high: number}} right
   * @param {boolean} backwards
   * @param {number} position
   */
  interleave(left, right, backwards, position) {
    const { items, compare } = this;
    const [opener, closer] = backwards ? [left, right] : [right, left];
    const next = (run) => run.items[backwards ? run.high - 1 : run.low];
    const take = (run, count) => {
      for (let i = 0; i < count; i++) {
        if (backwards) items[position--] = run.items[--run.high];
        else items[position++] = run.items[run.low++];
      }
      return opener.low < opener.high && closer.low + 1 < closer.high;
    };
    const streak = (run, goesBefore) => {
      const split = gallop(run.items, run.low, run.high, backwards, goesBefore);
      return backwards ? run.high - split : split - run.low;
    };
    let open = take(opener, 1);
    while (open) {
      for (let wins = 0, previous = null; open && wins < this.patience;) {
        const winner = compare(next(right), next(left)) < 0 ? opener : closer;
        wins = winner === previous ? wins + 1 : 1;
        previous = winner;
        open = take(winner, 1);
      }
      if (open) this.patience += 1;
      for (let paying = true; open && paying;) {
        this.patience = Math.max(1, this.patience - 1);
        const fromLeft = streak(left, (item) => !(compare(next(right), item) < 0));
        open = take(left, fromLeft) && take(right, 1);
        const fromRight = open ? streak(right, (item) => compare(item, next(left)) < 0) : 0;
        open = open && take(right, fromRight) && take(left, 1);
        paying = Math.max(fromLeft, fromRight) >= GALLOP_AFTER;
      }
      if (open) this.patience += 1;
    }
    take(opener, opener.high - opener.low);
    take(closer, closer.high - closer.low);
  }
}

/**
 * @param {unknown[]} items
 * @param {Compare} compare
 */
function powersort(items, compare) {
  if (items.length < 16) return insert(items, 0, 1, items.length, compare);
  let halvings = 0;
  while (items.length >> halvings >= 64) halvings += 1;
  const merger = new Merger(items, compare);
  for (let low = 0, owed = 0; low < items.length;) {
    // Short runs are lengthened so that their number is a power of two.
    owed = (owed % (1 << halvings)) + items.length;
    const sorted = findRun(items, low, compare);
    const end = Math.max(sorted, Math.min(low + (owed >> halvings), items.length));
    insert(items, low, sorted, end, compare);
    merger.add(low, end);
    low = end;
  }
  merger.finish();
}

/**
 * @param {ArrayLike<unknown>} list
 * @param {Compare} compare Is never asked about `undefined`, which goes last.
 * @param {boolean} skipsHoles
 * @returns {unknown[]}
 */
function inOrder(list, compare, skipsHoles) {
  const items = [];
  let missing = 0;
  for (let i = 0, length = Math.trunc(list.length); i < length; i++) {
    const item = list[i];
    if (item !== undefined) items.push(item);
    else if (!skipsHoles || i in list) missing += 1;
  }
  powersort(items, compare);
  for (; missing > 0; missing--) items.push(undefined);
  return items;
}

/**
 * Sorts `target[low..high]`. `spare` starts with the same items, and is spoiled.
 * @param {unknown[]} spare
 * @param {unknown[]} target
 * @param {number} low
 * @param {number} high
 * @param {Compare} compare
 */
function mergeSort(spare, target, low, high, compare) {
  if (high - low < 2) return;
  const middle = (low + high) >> 1;
  mergeSort(target, spare, low, middle, compare);
  mergeSort(target, spare, middle, high, compare);
  for (let i = low, left = low, right = middle; i < high; i++) {
    const isRightNext = left === middle || (right < high && compare(spare[left], spare[right]) > 0);
    target[i] = spare[isRightNext ? right++ : left++];
  }
}

/**
 * @param {Int8Array} list Or any other typed array.
 * @param {Compare} compare
 * @returns {Int8Array} The same list.
 */
function sortTyped(list, compare) {
  const items = [...typedValues.call(list)];
  mergeSort([...items], items, 0, items.length, compare);
  for (let i = 0; i < items.length; i++) list[i] = items[i];
  return list;
}

expose({
  sort(compare) {
    if (typeof compare !== 'function' || typeof this !== 'object') return engineSort.call(this, compare);
    const { length } = this;
    const items = inOrder(this, compare, true);
    for (let i = 0; i < items.length; i++) this[i] = items[i];
    for (let i = items.length; i < length; i++) delete this[i];
    return this;
  },
  toSorted(compare) { return typeof compare === 'function' ? inOrder(this, compare, false) : engineToSorted.call(this, compare); },
}, Array.prototype);
expose({
  sort(compare) { return typeof compare === 'function' ? sortTyped(this, compare) : engineTypedSort.call(this, compare); },
  toSorted(compare) {
    if (typeof compare !== 'function') return engineTypedToSorted.call(this, compare);
    return sortTyped(new globalThis[this[Symbol.toStringTag]](this), compare);
  },
}, typedPrototype);
