// Runs the page's callbacks: reports what they throw, and runs microtasks once none is on the stack.
import { host } from './host.js';
import { realm, shared } from './realm.js';

const MOST_ROUNDS = 200;

let depth = 0;
let reporting = false;
/** @type {Map<Promise<unknown>, unknown>} */
const rejections = new Map();

/** The window's own view of failures; set where events are defined. */
export const listeners = {
  /** @type {(error: unknown, message: string, site: string) => void} */
  error() {},
  /** @type {(promise: Promise<unknown>, reason: unknown) => void} */
  rejection() {},
};

/** @param {unknown} thrown @returns {string} */
function textOf(thrown) {
  try {
    return String(thrown);
  } catch {
    return `a thrown ${typeof thrown}`;
  }
}

/**
 * Reports an exception that the page did not catch.
 * @param {unknown} error
 * @param {string} [fallbackSite] Used when the thrown value has no stack.
 */
export function reportException(error, fallbackSite = '') {
  const [message, site] = host.uncaught(error, 'uncaught', fallbackSite, textOf(error));
  if (reporting) return;
  reporting = true;
  listeners.error(error, message, site);
  reporting = false;
}

/**
 * Notes that a promise was rejected with no handler, or has gained one since.
 * @param {Promise<unknown>} promise
 * @param {unknown} reason
 * @param {boolean} handled
 */
export function trackRejection(promise, reason, handled) {
  if (handled) rejections.delete(promise);
  else rejections.set(promise, reason);
}

function runMicrotasks() {
  depth += 1;
  host.runMicrotasks();
  while (rejections.size > 0) {
    const [[promise, reason]] = rejections;
    rejections.delete(promise);
    host.uncaught(reason, 'uncaught (in promise)', '', textOf(reason));
    listeners.rejection(promise, reason);
    host.runMicrotasks();
  }
  depth -= 1;
}

/**
 * Calls into the page.
 * @param {Function} callback
 * @param {unknown} [receiver]
 * @param {unknown[]} [args]
 * @param {string} [site] Where the callback came from, if known.
 * @returns {unknown} What it returned.
 */
export function invoke(callback, receiver, args = [], site = '') {
  if (realm.hasEnded) return undefined;
  let result;
  depth += 1;
  try {
    result = Reflect.apply(callback, receiver, args);
  } catch (error) {
    reportException(error, site);
  } finally {
    depth -= 1;
  }
  if (depth === 0) runMicrotasks();
  return result;
}

/**
 * Queues work that a browser does in the background. It finishes before the next frame's input.
 * @param {() => void} task
 */
export function queueLoad(task) {
  shared.loads.push(() => {
    if (!realm.hasEnded) task();
    runMicrotasks();
  });
}

/**
 * @template T
 * @param {() => T} work
 * @returns {Promise<T>} Settles with the outcome of `work`, run as a load.
 */
export function later(work) {
  return new Promise((resolve, reject) => {
    queueLoad(() => {
      try {
        resolve(work());
      } catch (error) {
        reject(error);
      }
    });
  });
}

/**
 * Finishes the queued loads and the messages between threads, and those that they start. Threads
 * that answer each other for ever are then held to one exchange a frame.
 */
export function finishLoads() {
  let rounds = shared.isChatty ? 2 : MOST_ROUNDS;
  while (shared.loads.length > 0 || (shared.messages.length > 0 && rounds-- > 0)) {
    for (const task of (shared.loads.length > 0 ? shared.loads : shared.messages).splice(0)) task();
  }
  shared.isChatty = shared.messages.length > 0;
}
