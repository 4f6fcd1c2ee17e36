// Steps an animation of the test's own on the virtual clock.
import timers from 'node:timers';
import { Canvas } from '../canvas/canvas.js';
import { canvases, host, traceLines } from '../canvas/world.js';
import { flagsOf } from '../flags.js';
import { CHECK } from './golden.js';

/** 2020-01-01T00:00:00Z, as in a page. */
const EPOCH = Date.UTC(2020, 0);
/** How long `start` may wait on real work once it has asked for a timer or a frame. */
const PATIENCE_MS = 2000;

// Taken now, before a test can fake them.
const { clearInterval, setImmediate, setInterval } = timers;

/** Lets promises settle, and images load. */
const settle = () => new Promise((resolve) => { setImmediate(resolve); });

/** The run before this one: the clock is global, so they take turns. */
let turn = Promise.resolve();

/**
 * Replaces members of objects.
 * @param {Array<[object, Record<string, unknown>]>} changes
 * @returns {() => void} What puts them back.
 */
function replace(changes) {
  const undo = changes.flatMap(([target, members]) => Object.entries(members).map(([name, value]) => {
    const before = Object.getOwnPropertyDescriptor(target, name);
    Object.defineProperty(target, name, { value, writable: true, configurable: true, enumerable: before?.enumerable });
    return () => (before ? Object.defineProperty(target, name, before) : delete target[name]);
  }));
  return () => undo.reverse().forEach((restore) => restore());
}

/** Timers and frame callbacks, by the rules of a page. */
class Clock {
  #film;
  /** @type {Map<number, {id: number, run: () => void, repeats: boolean}>} */
  #timers = new Map();
  /** @type {Map<number, Function>} */
  #frames = new Map();
  #lastHandle = 0;

  /** @param {object} film It keeps the time. */
  constructor(film) { this.#film = film; }

  get isAwaited() { return this.#timers.size + this.#frames.size > 0; }

  /** @returns {() => void} What gives the real clock back. */
  install() {
    const film = this.#film;
    const setter = (repeats) => (callback, delay, ...args) => {
      const handle = ++this.#lastHandle;
      this.#timers.set(handle, { id: film.setTimer(handle, delay | 0, repeats), run: () => callback(...args), repeats });
      return handle;
    };
    const clear = (handle) => {
      if (this.#timers.has(handle)) film.clearTimer(this.#timers.get(handle).id);
      this.#timers.delete(handle);
    };
    const now = () => EPOCH + Math.floor(film.now());
    const globals = {
      setTimeout: setter(false),
      setInterval: setter(true),
      clearTimeout: clear,
      clearInterval: clear,
      requestAnimationFrame: (callback) => this.#frames.set(++this.#lastHandle, callback) && this.#lastHandle,
      cancelAnimationFrame: (id) => void this.#frames.delete(id),
      Date: new Proxy(Date, {
        construct: (Real, args, Class) => Reflect.construct(Real, args.length > 0 ? args : [now()], Class),
        apply: (Real) => new Real(now()).toString(),
      }),
    };
    const windows = [...new Set([globalThis, globalThis.window ?? globalThis])];
    return replace([
      [Date, { now }],
      [Math, { ...host.math, random: () => film.random() }],
      ...windows.flatMap((window) => [[window.performance, { now: () => film.now() }], [window, globals]]),
    ]);
  }

  async runFrame() {
    for (let handle = this.#film.nextTimer(); handle; handle = this.#film.nextTimer()) {
      const { run, repeats } = this.#timers.get(handle);
      if (!repeats) this.#timers.delete(handle);
      run();
      await settle();
    }
    for (const [id, callback] of [...this.#frames]) {
      if (!this.#frames.delete(id)) continue;
      callback(this.#film.now());
      await settle();
    }
  }
}

/** @param {unknown} started What `start` returned. @param {Clock} clock */
function ready(started, clock) {
  let watch;
  const stuck = new Promise((resolve, reject) => {
    let wasAwaited = false;
    watch = setInterval(() => {
      if (wasAwaited) reject(new Error('the function given to animate waits for a timer or a frame, but the clock starts only once it has returned; start the loop without awaiting it'));
      wasAwaited = clock.isAwaited;
    }, PATIENCE_MS);
  });
  return Promise.race([started, stuck]).finally(() => clearInterval(watch));
}

class Animation {
  #start;
  #options;

  /** @param {(canvas: Canvas) => unknown} start @param {Record<string, any>} options */
  constructor(start, options) {
    if (typeof start !== 'function') throw new TypeError('animate needs a function that starts the animation');
    [this.#start, this.#options] = [start, options];
  }

  /** @param {boolean} traces Whether to find the line behind each call. */
  async #shoot(traces) {
    const { width, height, onFrame, ...settings } = this.#options;
    const film = canvases.film(flagsOf(settings));
    const clock = new Clock(film);
    traceLines(traces ? Infinity : 0);
    const uninstall = clock.install();
    try {
      const own = new Canvas(width, height);
      const returned = await ready(this.#start(own), clock);
      const canvas = returned?.getContext ? returned : own;
      for (let frame = 0; frame < film.length; frame++) {
        await settle();
        await onFrame?.(frame);
        await clock.runFrame();
        host.wakeCanvas(canvas);
        film.push(canvas);
      }
      return film;
    } finally {
      uninstall();
      traceLines();
    }
  }

  /** @param {import('./golden.js').Request} request */
  [CHECK](request) {
    const verdict = turn.then(async () => {
      const film = await this.#shoot(false);
      const first = film.check(request);
      if (first.outcome !== 'differs') return first;
      // Lines are slow to find, so only a failure pays for them.
      const again = await this.#shoot(true);
      if (again.isSameAs(film)) return again.check(request);
      return { ...first, message: `${first.message}\nIt drew other frames when it was started again, so no lines are named; keep its state inside the function given to animate.` };
    });
    turn = verdict.catch(() => {});
    return verdict;
  }
}

/**
 * @param {(canvas: Canvas) => unknown} start Starts it afresh. It may return another canvas to watch.
 * @param {{width?: number, height?: number, frames?: number, fps?: number, seed?: number, onFrame?: (frame: number) => unknown}} [options]
 */
export const animate = (start, options = {}) => new Animation(start, options);
