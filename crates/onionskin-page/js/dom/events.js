// Event targets, dispatch through capture and bubbling, and `on*` handlers.
import { exposeClasses, host, mixin, window } from '../core/host.js';
import { invoke } from '../core/tasks.js';

/** The method that names the next target up from this one. */
export const EVENT_PARENT = Symbol('event parent');
/** @type {Map<string, (target: object) => void>} By event type: what to tell when the page starts to listen for it. */
export const whenListening = new Map();
const LISTENERS = Symbol('listeners');
const STOPPED = Symbol('stopped');
const PASSIVE = Symbol('passive');
const PATH = Symbol('path');
/** The older names under which a target hears an event, if it does not listen for the standard one. */
const OLD_NAMES = { __proto__: null, wheel: 'mousewheel', animationend: 'webkitAnimationEnd', animationstart: 'webkitAnimationStart', transitionend: 'webkitTransitionEnd' };
const [STOP_AFTER_TARGET, STOP_NOW] = [1, 2];

export class Event {
  static defaults = { bubbles: false, cancelable: false, composed: false };

  /**
   * @param {string} type
   * @param {EventInit} [init] With the members that the class has `defaults` for.
   */
  constructor(type, init) {
    const { defaults } = new.target;
    for (const name in defaults) this[name] = init?.[name] === undefined ? defaults[name] : init[name];
    Object.assign(this, { type: String(type), isTrusted: false, target: null, currentTarget: null, eventPhase: 0, defaultPrevented: false });
    this.timeStamp = host.now();
    this[STOPPED] = 0;
  }

  get srcElement() { return this.target; }
  get returnValue() { return !this.defaultPrevented; }
  set returnValue(value) { if (!value) this.preventDefault(); }
  get cancelBubble() { return this[STOPPED] > 0; }
  set cancelBubble(value) { if (value) this.stopPropagation(); }
  preventDefault() { this.defaultPrevented ||= Boolean(this.cancelable) && !this[PASSIVE]; }
  stopPropagation() { this[STOPPED] ||= STOP_AFTER_TARGET; }
  stopImmediatePropagation() { this[STOPPED] = STOP_NOW; }
  composedPath() { return [...(this[PATH] ?? [])]; }
  initEvent(type, bubbles = false, cancelable = false) { Object.assign(this, { type, bubbles, cancelable }); }
}
// Libraries copy an event with `for in`.
for (const name of Object.getOwnPropertyNames(Event.prototype)) Object.defineProperty(Event.prototype, name, { enumerable: name !== 'constructor' });
mixin({ NONE: 0, CAPTURING_PHASE: 1, AT_TARGET: 2, BUBBLING_PHASE: 3 }, Event, Event.prototype);

/** @typedef {{callback: Function | EventListenerObject, capture: boolean, once?: boolean, passive?: boolean, handler?: Function, removed?: boolean}} Listener */

/**
 * @param {object} target
 * @param {string} type
 * @returns {Listener[]}
 */
function listenersOf(target, type) {
  return target[LISTENERS]?.get(type) ?? [];
}

/**
 * Lists are replaced, never changed, so a dispatch sees the listeners that it began with.
 * @param {object} target
 * @param {string} type
 * @param {Listener} listener
 */
function addListener(target, type, listener) {
  if (!target[LISTENERS]) Object.defineProperty(target, LISTENERS, { value: new Map() });
  target[LISTENERS].set(type, [...listenersOf(target, type), listener]);
  whenListening.get(type)?.(target);
}

/**
 * @param {object} target
 * @param {string} type
 * @param {Listener} [listener]
 */
function removeListener(target, type, listener) {
  if (!listener) return;
  listener.removed = true;
  target[LISTENERS].set(type, listenersOf(target, type).filter((other) => other !== listener));
}

/** So that scrolling need not wait, a listener on the page as a whole cannot cancel these unless it asks to. */
const isPassiveByDefault = (target, type) =>
  /^(touchstart|touchmove|(mouse)?wheel)$/.test(type) && (target === window || /^(#document|HTML|BODY)$/.test(target.nodeName));
const captures = (options) => Boolean(typeof options === 'object' ? options?.capture : options);
const findListener = (target, type, callback, options) =>
  listenersOf(target, type).find((listener) => listener.callback === callback && listener.capture === captures(options));

export class EventTarget {
  constructor() {
    // A native object, so that drawing reaches an image's or a canvas's pixels with no script in between.
    return host.createObject(new.target.prototype);
  }

  addEventListener(type, callback, options) {
    const target = this ?? window;
    if (!callback || options?.signal?.aborted || findListener(target, type, callback, options)) return;
    const listener = { callback, capture: captures(options), once: options?.once, passive: options?.passive ?? isPassiveByDefault(target, type) };
    addListener(target, type, listener);
    options?.signal?.addEventListener('abort', () => removeListener(target, type, listener));
  }

  removeEventListener(type, callback, options) {
    removeListener(this ?? window, type, findListener(this ?? window, type, callback, options));
  }

  dispatchEvent(event) {
    if (!(event instanceof Event)) throw new TypeError('dispatchEvent needs an Event');
    if (event[PATH]) throw new DOMException('the event is already being dispatched', 'InvalidStateError');
    Reflect.set(event, 'isTrusted', false);
    return dispatch(this ?? window, event);
  }
}

/** @param {object | null} target */
function pathOf(target) {
  const path = [];
  for (let node = target; node; node = node[EVENT_PARENT]?.()) path.push(node);
  return path;
}

/**
 * @param {object} target
 * @param {Event} event
 * @param {boolean} capture
 */
function deliver(target, event, capture) {
  if (event[STOPPED]) return;
  const type = event.isTrusted && event.type in OLD_NAMES && !isListening(target, event.type) ? OLD_NAMES[event.type] : event.type;
  for (const listener of listenersOf(target, type)) {
    if (listener.removed || listener.capture !== capture || event[STOPPED] === STOP_NOW) continue;
    if (listener.once) removeListener(target, type, listener);
    event[PASSIVE] = listener.passive;
    event.currentTarget = target;
    event.eventPhase = target === event.target ? Event.AT_TARGET : capture ? Event.CAPTURING_PHASE : Event.BUBBLING_PHASE;
    const { callback } = listener;
    invoke(typeof callback === 'function' ? callback : () => callback.handleEvent?.(event), target, [event]);
  }
}

/** @type {Event | undefined} The event being delivered, which pages read as `window.event`. */
export let currentEvent;

/**
 * @param {object} target
 * @param {Event} event
 * @returns {boolean} False if a listener cancelled it.
 */
export function dispatch(target, event) {
  const outer = currentEvent;
  const path = pathOf(target).filter((node) => node !== window || target === window || event.type !== 'load');
  currentEvent = event;
  event.target = target;
  event[PATH] = path;
  for (const node of path.toReversed()) deliver(node, event, true);
  for (const node of event.bubbles ? path : [target]) deliver(node, event, false);
  Object.assign(event, { currentTarget: null, eventPhase: Event.NONE, [STOPPED]: 0, [PATH]: undefined, [PASSIVE]: false });
  currentEvent = outer;
  return !event.defaultPrevented;
}

/**
 * Sends an event as the browser itself would.
 * @param {object} target
 * @param {string} type
 * @param {object} [init]
 * @param {typeof Event} [Kind]
 */
export function fire(target, type, init, Kind = Event) {
  return dispatch(target, Object.assign(new Kind(type), { isTrusted: true }, init));
}

/**
 * @param {object} target
 * @param {string} type
 */
export function isListening(target, type) {
  return listenersOf(target, type).length > 0;
}

/**
 * @param {string} type
 * @returns {PropertyDescriptor} The `on<type>` property.
 */
function handlerProperty(type) {
  const current = (target) => listenersOf(target, type).find((listener) => listener.handler);
  return {
    configurable: true,
    get() { return current(this ?? window)?.handler ?? null; },
    set(handler) {
      const target = this ?? window;
      const listener = current(target) ?? {
        capture: false,
        passive: isPassiveByDefault(target, type),
        callback(event) {
          const isWindowError = type === 'error' && target === window;
          const args = isWindowError ? [event.message, event.filename, event.lineno, event.colno, event.error] : [event];
          if (Reflect.apply(listener.handler, target, args) === false) event.preventDefault();
        },
      };
      if (typeof handler !== 'function') return removeListener(target, type, current(target));
      if (!listener.handler) addListener(target, type, listener);
      listener.handler = handler;
    },
  };
}

/**
 * Gives each target an `on<type>` property for each type.
 * @param {string} types Separated by white space.
 * @param {...object} targets
 */
export function defineHandlers(types, ...targets) {
  for (const type of types.split(/\s+/)) {
    const property = handlerProperty(type);
    for (const target of targets) Object.defineProperty(target, `on${type.toLowerCase()}`, property);
  }
}

exposeClasses({ Event, EventTarget });
