// `AudioParam`: a value that follows its schedule on the context's clock.
import { exposeClasses } from '../core/host.js';

const LARGEST = 3.4028234663852886e38;

/** @typedef {{kind: 'set' | 'linear' | 'exponential' | 'target', time: number, value: number, constant?: number}} Change */

/** @param {unknown} value */
function finite(value) {
  if (!Number.isFinite(+value)) throw new TypeError(`${value} is not a finite number`);
  return +value;
}

export class AudioParam {
  automationRate = 'a-rate';
  #context;
  #changed;
  #default;
  /** The value as `#changes[0]` began, or for ever if there is none. */
  #start;
  /** @type {Change[]} In order. What is over is dropped. */
  #changes = [];

  /**
   * @param {BaseAudioContext} context
   * @param {number} value
   * @param {() => void} [changed]
   */
  constructor(context, value, changed) {
    [this.#context, this.#default, this.#start, this.#changed] = [context, value, value, changed];
  }

  /** @param {number} time No earlier than any asked for before. */
  #settle(time) {
    const changes = this.#changes;
    while (changes[1]?.time <= time) this.#start = this.#during(changes.shift(), changes[0].time);
  }

  /** @param {Change} change @param {number} time Not before it. */
  #during({ kind, time: start, value, constant }, time) {
    return kind === 'target' && constant > 0 ? value + (this.#start - value) * Math.exp((start - time) / constant) : value;
  }

  #valueNow() {
    const time = this.#context.currentTime;
    this.#settle(time);
    const [last, next] = this.#changes;
    if (!(last?.time <= time)) return this.#start;
    if (next?.kind !== 'linear' && next?.kind !== 'exponential') return this.#during(last, time);
    const [from, part] = [this.#during(last, last.time), (time - last.time) / (next.time - last.time)];
    if (next.kind === 'linear') return from + (next.value - from) * part;
    return from * next.value > 0 ? from * (next.value / from) ** part : from;
  }

  /** @param {Change['kind']} kind */
  #add(kind, value, when, constant) {
    const now = this.#context.currentTime;
    const change = { kind, value: finite(value), time: Math.max(finite(when), now), constant };
    if (when < 0) throw new RangeError('a time cannot be negative');
    this.#settle(now);
    if (this.#changes.length === 0) this.#changes.push({ kind: 'set', value: this.#start, time: now });
    this.#changes.splice(this.#changes.findLastIndex(({ time }) => time <= change.time) + 1, 0, change);
    this.#changed?.();
    return this;
  }

  get value() { return Math.fround(this.#valueNow()); }
  set value(value) { this.#add('set', value, 0); }
  get defaultValue() { return Math.fround(this.#default); }
  get minValue() { return -LARGEST; }
  get maxValue() { return LARGEST; }
  setValueAtTime(value, time) { return this.#add('set', value, time); }
  linearRampToValueAtTime(value, time) { return this.#add('linear', value, time); }
  setTargetAtTime(value, time, constant) { return this.#add('target', value, time, finite(constant)); }

  exponentialRampToValueAtTime(value, time) {
    if (+value === 0) throw new RangeError('an exponential ramp cannot reach 0');
    return this.#add('exponential', value, time);
  }

  setValueCurveAtTime(values, time, duration) {
    [...values].forEach((value, i) => this.#add(i ? 'linear' : 'set', value, time + (duration * i) / (values.length - 1)));
    return this;
  }

  cancelScheduledValues(from) {
    this.#changes = this.#changes.filter(({ time }) => time < from);
    return this;
  }

  cancelAndHoldAtTime(time) {
    const { value } = this;
    return this.cancelScheduledValues(time).setValueAtTime(value, time);
  }
}

exposeClasses({ AudioParam });
