// Timers and frame callbacks, on the virtual clock.
import { expose, host, window } from './host.js';
import { realm, shared } from './realm.js';
import { invoke, reportException } from './tasks.js';

/** 2020-01-01T00:00:00Z, when every page starts. */
export const EPOCH = 1577836800000;

/** As `Date.now`. */
export const dateNow = () => EPOCH + Math.floor(host.now());

const { timers, frameCallbacks } = shared;

/**
 * @param {Function} callback
 * @param {unknown} delay
 * @param {unknown[]} [args]
 * @param {boolean} [repeats]
 * @param {object} [owner] The realm whose `clearTimeout` may clear it. The shim's own have none.
 * @returns {number} The handle that clears it.
 */
export function setTimer(callback, delay, args = [], repeats = false, owner = undefined) {
  const handle = ++shared.lastHandle;
  const run = () => (realm.hasEnded ? clearTimer(handle) : invoke(callback, window, args));
  timers.set(handle, { id: host.setTimer(handle, delay | 0, repeats), run, repeats, owner });
  return handle;
}

/** @param {number | undefined} handle */
export function clearTimer(handle) {
  const timer = timers.get(handle);
  if (timers.delete(handle)) host.clearTimer(timer.id);
}

/** @param {boolean} repeats @returns {Function} `setInterval` or `setTimeout`. */
const timerSetter = (repeats) => (handler, delay, ...args) => {
  const site = typeof handler === 'function' ? '' : host.site();
  const callback = typeof handler === 'function' ? handler : () => host.runScript(String(handler), site);
  return setTimer(callback, delay, args, repeats, realm);
};

/** @param {unknown} handle Pages clear every number in turn to stop all their timers. */
function clearOwnTimer(handle) {
  if (timers.get(handle | 0)?.owner === realm) clearTimer(handle | 0);
}

/** @param {number} handle A timer that is due. */
export function fireTimer(handle) {
  const timer = timers.get(handle);
  if (!timer.repeats) timers.delete(handle);
  timer.run();
}

/** @param {number} now The frame's end. */
export function runFrameCallbacks(now) {
  for (const handle of [...frameCallbacks.keys()]) {
    const callback = frameCallbacks.get(handle);
    if (frameCallbacks.delete(handle)) callback.run(now);
  }
}

/** @param {Function} callback */
function requestAnimationFrame(callback) {
  if (typeof callback !== 'function') throw new TypeError('requestAnimationFrame needs a function');
  frameCallbacks.set(++shared.lastHandle, { run: (now) => invoke(callback, window, [now]), owner: realm });
  return shared.lastHandle;
}

/** @param {unknown} handle */
function cancelAnimationFrame(handle) {
  if (frameCallbacks.get(handle | 0)?.owner === realm) frameCallbacks.delete(handle | 0);
}

const { queueMicrotask } = window;

expose({
  setTimeout: timerSetter(false),
  setInterval: timerSetter(true),
  clearTimeout: clearOwnTimer,
  clearInterval: clearOwnTimer,
  requestAnimationFrame,
  cancelAnimationFrame,
  webkitRequestAnimationFrame: requestAnimationFrame,
  webkitCancelAnimationFrame: cancelAnimationFrame,
  requestIdleCallback: (callback) => setTimer(callback, 1, [{ didTimeout: false, timeRemaining: () => 50 }], false, realm),
  cancelIdleCallback: clearOwnTimer,
  queueMicrotask: (callback) => queueMicrotask(() => invoke(callback)),
  reportError: (error) => reportException(error, host.site()),
});
