// The global object as a `Window`, with element ids as its inherited properties.
import { expose, exposeClasses, host, ignoreCalls, settings, window } from '../core/host.js';
import { flag, lacks } from '../core/notices.js';
import { EventTarget, currentEvent } from './events.js';
import { DOCUMENT_ID, wrap } from './tree.js';

class Window {}
const named = Object.create(EventTarget.prototype);
Object.setPrototypeOf(Window.prototype, named);
Object.setPrototypeOf(window, Window.prototype);
delete window[Symbol.toStringTag];

/**
 * Defines a computed property that assignment replaces.
 * @param {object} holder
 * @param {string} name
 * @param {() => unknown} get
 */
export function defineReplaceable(holder, name, get) {
  const set = (value) => Object.defineProperty(window, name, { value, writable: true, enumerable: true, configurable: true });
  Object.defineProperty(holder, name, { get, set, configurable: true });
}

/** @param {string} id Becomes a global, unless the page or the window has its own. */
export function nameOnWindow(id) {
  if (!(id in named)) defineReplaceable(named, id, () => wrap(host.elementById(DOCUMENT_ID, id)) ?? undefined);
}

/**
 * @param {string} name
 * @param {(fallback: unknown) => unknown} answer
 * @returns {Function} A dialog that nobody is there to answer.
 */
function dialog(name, answer) {
  return (message = '', fallback) => {
    flag(name === 'alert' ? undefined : 'dialog', `${name}(${JSON.stringify(String(message))}) was dismissed`);
    return answer(fallback);
  };
}

const { width, height } = settings;
defineReplaceable(window, 'event', () => currentEvent);
expose({
  window, self: window, top: window, parent: window, frames: window, opener: null, frameElement: null,
  name: '', status: '', length: 0, closed: false, isSecureContext: true, devicePixelRatio: 1,
  innerWidth: width, innerHeight: height, outerWidth: width, outerHeight: height,
  scrollX: 0, scrollY: 0, pageXOffset: 0, pageYOffset: 0, screenX: 0, screenY: 0, screenLeft: 0, screenTop: 0,
  visualViewport: Object.assign(new EventTarget(), { width, height, scale: 1, offsetLeft: 0, offsetTop: 0 }),
  alert: dialog('alert', () => undefined),
  confirm: dialog('confirm', () => false),
  prompt: dialog('prompt', () => null),
  getSelection: () => ({ rangeCount: 0, removeAllRanges() {}, empty() {}, toString: () => '' }),
  open() {
    lacks(undefined, 'window.open', 'it returns null');
    return null;
  },
});
ignoreCalls(window, 'focus blur close stop print scroll scrollTo scrollBy moveTo moveBy resizeTo resizeBy captureEvents releaseEvents');
exposeClasses({ Window });
