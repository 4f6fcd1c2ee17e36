// The global object as a `Window`, with element ids as its inherited properties.
import { expose, exposeClasses, host, ignoreCalls, settings, window } from '../core/host.js';
import { flag, lacks } from '../core/notices.js';
import { EventTarget, currentEvent, defineHandlers } from './events.js';
import { DOCUMENT_ID, page, wrap } from './tree.js';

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

const NAMED = ':is(form, img)[name]';
/** @param {string} name @returns {number | undefined} */
const elementNamed = (name) => host.elementById(DOCUMENT_ID, name) ?? host.select(DOCUMENT_ID, NAMED, Infinity).find((id) => host.attribute(id, 'name') === name);

const LEAST_NAMES = 1024;
let namesBeforePruning = LEAST_NAMES;

/** @param {string} id Becomes a global, unless the page or the window has its own. */
function nameOnWindow(id) {
  if (id in named) return;
  // A page that makes up ids as it goes must not pile them up.
  if (--namesBeforePruning === 0) {
    const names = Object.getOwnPropertyNames(named);
    const byName = new Set(host.select(DOCUMENT_ID, NAMED, Infinity).map((id) => host.attribute(id, 'name')));
    const gone = names.filter((name) => host.elementById(DOCUMENT_ID, name) === undefined && !byName.has(name) && delete named[name]);
    namesBeforePruning = LEAST_NAMES + names.length - gone.length;
  }
  defineReplaceable(named, id, () => wrap(elementNamed(id)) ?? undefined);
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

/** The window's size in CSS pixels. An input script can change it. */
export const view = { width: settings.width, height: settings.height };

class VisualViewport extends EventTarget {
  scale = 1;
  offsetLeft = 0;
  offsetTop = 0;

  get width() { return view.width; }
  get height() { return view.height; }
  get pageLeft() { return window.scrollX; }
  get pageTop() { return window.scrollY; }
}

export const visualViewport = new VisualViewport();

for (const name of ['inner', 'outer']) {
  defineReplaceable(window, `${name}Width`, () => view.width);
  defineReplaceable(window, `${name}Height`, () => view.height);
}
page.name = nameOnWindow;
defineHandlers('resize scroll', visualViewport);
defineReplaceable(window, 'event', () => currentEvent);
expose({
  window, self: window, top: window, parent: window, frames: window, opener: null, frameElement: null,
  name: '', status: '', length: 0, closed: false, isSecureContext: true, devicePixelRatio: settings.pixelRatio,
  screenX: 0, screenY: 0, screenLeft: 0, screenTop: 0, visualViewport,
  alert: dialog('alert', () => undefined),
  confirm: dialog('confirm', () => false),
  prompt: dialog('prompt', () => null),
  open() {
    lacks(undefined, 'window.open', 'it returns null');
    return null;
  },
});
// A browser ignores these too, in a window that no script opened.
ignoreCalls(window, 'focus blur close stop print moveTo moveBy resizeTo resizeBy captureEvents releaseEvents');
exposeClasses({ Window, VisualViewport });
