// The kinds of event, and the events by which the window hears of uncaught failures.
import { exposeClasses, mixin, settings, window } from '../core/host.js';
import { listeners } from '../core/tasks.js';
import { Event, fire } from './events.js';

/**
 * @param {typeof Event} Base
 * @param {object} defaults Its members beyond those of `Base`.
 * @param {string} [initialiser] The name of its old `init...` method, then what that takes after `cancelable`.
 * @returns {typeof Event}
 */
function kind(Base, defaults, initialiser) {
  const Kind = class extends Base {
    static defaults = { ...Base.defaults, ...defaults };
  };
  // Each event has its own. Feature tests, and older wasm-bindgen, look for them on the prototype.
  for (const name of Object.keys(defaults)) {
    mixin({
      get [name]() { return Object.hasOwn(this, name) ? this[name] : defaults[name]; },
      set [name](value) { Object.defineProperty(this, name, { value, writable: true, enumerable: true, configurable: true }); },
    }, Kind.prototype);
  }
  const [method, ...names] = initialiser?.split(' ') ?? [];
  if (!method) return Kind;
  mixin({
    [method](type, bubbles, cancelable, ...values) {
      this.initEvent(type, bubbles, cancelable);
      values.slice(0, names.length).forEach((value, index) => { this[names[index]] = value; });
    },
  }, Kind.prototype);
  return Kind;
}

const UIEvent = kind(Event, { view: null, detail: 0, which: 0 }, 'initUIEvent view detail');

class ModifiedEvent extends kind(UIEvent, { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false }) {
  constructor(type, init) {
    super(type, init);
    this.which = this.keyCode ?? (init && 'button' in this ? this.button + 1 : 0);
  }

  getModifierState(key) {
    return Boolean({ Alt: this.altKey, Control: this.ctrlKey, Meta: this.metaKey, Shift: this.shiftKey }[key]);
  }
}

export const KeyboardEvent = kind(ModifiedEvent, {
  key: '', code: '', keyCode: 0, charCode: 0, location: 0, repeat: false, isComposing: false,
}, 'initKeyboardEvent view key location ctrlKey altKey shiftKey metaKey');
export const MouseEvent = kind(ModifiedEvent, {
  clientX: 0, clientY: 0, screenX: 0, screenY: 0, movementX: 0, movementY: 0, button: 0, buttons: 0, relatedTarget: null,
}, 'initMouseEvent view detail screenX screenY clientX clientY ctrlKey altKey shiftKey metaKey button relatedTarget');

export class PointerEvent extends kind(MouseEvent, {
  pointerId: 0, pointerType: '', isPrimary: false, width: 1, height: 1, pressure: 0, tangentialPressure: 0, tiltX: 0, tiltY: 0, twist: 0,
  altitudeAngle: Math.PI / 2, azimuthAngle: 0,
}) {
  getCoalescedEvents() { return this.isTrusted && this.type === 'pointermove' ? [this] : []; }
  getPredictedEvents() { return []; }
}

export const WheelEvent = kind(MouseEvent, { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0, wheelDelta: 0, wheelDeltaX: 0, wheelDeltaY: 0 });
export const TouchEvent = kind(ModifiedEvent, { touches: [], targetTouches: [], changedTouches: [] });
export const FocusEvent = kind(UIEvent, { relatedTarget: null });
export const InputEvent = kind(UIEvent, { data: null, inputType: '', isComposing: false, dataTransfer: null });
export const SubmitEvent = kind(Event, { submitter: null });
export const ToggleEvent = kind(Event, { oldState: '', newState: '' });
export const AnimationEvent = kind(Event, { animationName: '', elapsedTime: 0, pseudoElement: '' });
export const TransitionEvent = kind(Event, { propertyName: '', elapsedTime: 0, pseudoElement: '' });
export const MediaQueryListEvent = kind(Event, { media: '', matches: false });
export const ProgressEvent = kind(Event, { lengthComputable: false, loaded: 0, total: 0 });
export const MessageEvent = kind(Event, { data: null, origin: '', lastEventId: '', source: null, ports: [] });
export const ErrorEvent = kind(Event, { message: '', filename: '', lineno: 0, colno: 0, error: undefined });
const PromiseRejectionEvent = kind(Event, { promise: null, reason: undefined });

const KINDS = {
  UIEvent, KeyboardEvent, MouseEvent, PointerEvent, WheelEvent, TouchEvent, FocusEvent, InputEvent, SubmitEvent, ToggleEvent, AnimationEvent,
  TransitionEvent, MediaQueryListEvent, ProgressEvent, MessageEvent, ErrorEvent, PromiseRejectionEvent,
  CustomEvent: kind(Event, { detail: null }, 'initCustomEvent detail'),
  CompositionEvent: kind(UIEvent, { data: '' }),
  DragEvent: kind(MouseEvent, { dataTransfer: null }),
  ClipboardEvent: kind(Event, { clipboardData: null }),
  GamepadEvent: kind(Event, { gamepad: null }),
  HashChangeEvent: kind(Event, { oldURL: '', newURL: '' }),
  PopStateEvent: kind(Event, { state: null }),
  PageTransitionEvent: kind(Event, { persisted: false }),
  StorageEvent: kind(Event, { key: null, oldValue: null, newValue: null, url: '', storageArea: null }),
};
mixin({ DOM_KEY_LOCATION_STANDARD: 0, DOM_KEY_LOCATION_LEFT: 1, DOM_KEY_LOCATION_RIGHT: 2, DOM_KEY_LOCATION_NUMPAD: 3 }, KeyboardEvent, KeyboardEvent.prototype);
mixin({ DOM_DELTA_PIXEL: 0, DOM_DELTA_LINE: 1, DOM_DELTA_PAGE: 2 }, WheelEvent, WheelEvent.prototype);
for (const [value, Kind] of Object.entries(KINDS)) Object.defineProperty(Kind, 'name', { value });
exposeClasses(KINDS);

/** @param {string} name What `document.createEvent` was given. */
export function createEvent(name) {
  const wanted = String(name).toLowerCase().replace(/s$/, '');
  const Kind = /^(html)?event$/.test(wanted) ? Event : Object.values(KINDS).find((one) => one.name.toLowerCase() === wanted);
  // Pages take the right to create a TouchEvent as the sign of a touch screen.
  if (!Kind || (Kind === TouchEvent && !settings.touch)) throw new DOMException(`cannot create a ${name}`, 'NotSupportedError');
  return new Kind('');
}

listeners.error = (error, message, site) => {
  const [, filename = '', line = 0] = /^(.*):(\d+)$/.exec(site) ?? [];
  fire(window, 'error', { cancelable: true, error, message, filename, lineno: Number(line) }, ErrorEvent);
};
listeners.rejection = (promise, reason) => {
  fire(window, 'unhandledrejection', { cancelable: true, promise, reason }, PromiseRejectionEvent);
};
