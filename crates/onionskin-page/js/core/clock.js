// Timers, frame callbacks and `performance`, on the virtual clock.
import { expose, host, ignoreCalls, window } from './host.js';
import { invoke, reportException } from './tasks.js';

/** 2020-01-01T00:00:00Z, when every page starts. */
export const EPOCH = 1577836800000;

let lastHandle = 0;
/** @type {Map<number, {id: number, callback: Function, args: unknown[], repeats: boolean}>} */
const timers = new Map();
/** @type {Map<number, Function>} */
const frameCallbacks = new Map();

/**
 * @param {Function | string} handler
 * @param {unknown} delay
 * @param {unknown[]} [args]
 * @param {boolean} [repeats]
 * @returns {number} The handle that clears it.
 */
export function setTimer(handler, delay, args = [], repeats = false) {
  const site = typeof handler === 'function' ? '' : host.site();
  const callback = typeof handler === 'function' ? handler : () => host.runScript(String(handler), site);
  const handle = ++lastHandle;
  timers.set(handle, { id: host.setTimer(handle, delay | 0, repeats), callback, args, repeats });
  return handle;
}

/** @param {unknown} handle */
function clearTimer(handle) {
  const timer = timers.get(handle | 0);
  if (timers.delete(handle | 0)) host.clearTimer(timer.id);
}

/** @param {number} handle A timer that is due. */
export function fireTimer(handle) {
  const timer = timers.get(handle);
  if (!timer.repeats) timers.delete(handle);
  invoke(timer.callback, window, timer.args);
}

/** @param {number} now The frame's end. */
export function runFrameCallbacks(now) {
  for (const handle of [...frameCallbacks.keys()]) {
    const callback = frameCallbacks.get(handle);
    if (frameCallbacks.delete(handle)) invoke(callback, window, [now]);
  }
}

/** @param {Function} callback */
function requestAnimationFrame(callback) {
  if (typeof callback !== 'function') throw new TypeError('requestAnimationFrame needs a function');
  frameCallbacks.set(++lastHandle, callback);
  return lastHandle;
}

/** @param {unknown} handle */
function cancelAnimationFrame(handle) {
  frameCallbacks.delete(handle | 0);
}

const performance = {
  now: host.now,
  timeOrigin: EPOCH,
  timing: { navigationStart: EPOCH },
  getEntries: () => [],
  getEntriesByName: () => [],
  getEntriesByType: () => [],
};
ignoreCalls(performance, 'mark measure clearMarks clearMeasures');

const { queueMicrotask } = window;

expose({
  performance,
  setTimeout: (handler, delay, ...args) => setTimer(handler, delay, args),
  setInterval: (handler, delay, ...args) => setTimer(handler, delay, args, true),
  clearTimeout: clearTimer,
  clearInterval: clearTimer,
  requestAnimationFrame,
  cancelAnimationFrame,
  webkitRequestAnimationFrame: requestAnimationFrame,
  webkitCancelAnimationFrame: cancelAnimationFrame,
  requestIdleCallback: (callback) => setTimer(callback, 1, [{ didTimeout: false, timeRemaining: () => 50 }]),
  cancelIdleCallback: clearTimer,
  queueMicrotask: (callback) => queueMicrotask(() => invoke(callback)),
  reportError: (error) => reportException(error, host.site()),
});
