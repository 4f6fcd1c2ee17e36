// The kinds of event, and the events by which the window hears of uncaught failures.
import { exposeClasses, window } from '../core/host.js';
import { listeners } from '../core/tasks.js';
import { Event, fire } from './events.js';

/**
 * @param {typeof Event} Base
 * @param {object} defaults Its members beyond those of `Base`.
 * @returns {typeof Event}
 */
function kind(Base, defaults) {
  return class extends Base {
    static defaults = { ...Base.defaults, ...defaults };
  };
}

const UIEvent = kind(Event, { view: null, detail: 0, which: 0 });

class ModifiedEvent extends kind(UIEvent, { altKey: false, ctrlKey: false, metaKey: false, shiftKey: false }) {
  getModifierState(key) {
    return Boolean({ Alt: this.altKey, Control: this.ctrlKey, Meta: this.metaKey, Shift: this.shiftKey }[key]);
  }
}

export const KeyboardEvent = kind(ModifiedEvent, { key: '', code: '', keyCode: 0, charCode: 0, location: 0, repeat: false, isComposing: false });
export const MouseEvent = kind(ModifiedEvent, {
  clientX: 0, clientY: 0, screenX: 0, screenY: 0, pageX: 0, pageY: 0, offsetX: 0, offsetY: 0,
  movementX: 0, movementY: 0, button: 0, buttons: 0, relatedTarget: null,
});
export const PointerEvent = kind(MouseEvent, { pointerId: 0, pointerType: '', isPrimary: false, width: 1, height: 1, pressure: 0 });
export const ProgressEvent = kind(Event, { lengthComputable: false, loaded: 0, total: 0 });
export const MessageEvent = kind(Event, { data: null, origin: '', source: null, ports: [] });
export const ErrorEvent = kind(Event, { message: '', filename: '', lineno: 0, colno: 0, error: undefined });
const PromiseRejectionEvent = kind(Event, { promise: null, reason: undefined });

class CustomEvent extends kind(Event, { detail: null }) {
  initCustomEvent(type, bubbles, cancelable, detail) {
    this.initEvent(type, bubbles, cancelable);
    this.detail = detail;
  }
}

MouseEvent.prototype.initMouseEvent = function (type, bubbles, cancelable, view, detail, screenX, screenY, clientX, clientY) {
  Object.assign(this, { type, bubbles, cancelable, view, detail, screenX, screenY, clientX, clientY });
};

const KINDS = {
  UIEvent, KeyboardEvent, MouseEvent, PointerEvent, ProgressEvent, MessageEvent, ErrorEvent, PromiseRejectionEvent, CustomEvent,
  WheelEvent: kind(MouseEvent, { deltaX: 0, deltaY: 0, deltaZ: 0, deltaMode: 0 }),
  FocusEvent: kind(UIEvent, { relatedTarget: null }),
  TouchEvent: kind(ModifiedEvent, { touches: [], targetTouches: [], changedTouches: [] }),
  GamepadEvent: kind(Event, { gamepad: null }),
};
exposeClasses(KINDS);

/** @param {string} name What `document.createEvent` was given. */
export function createEvent(name) {
  const Kind = /^(HTML)?Events?$/i.test(name) ? Event : KINDS[name.replace(/s$/, '')];
  // Pages take the right to create a TouchEvent as the sign of a touch screen.
  if (!Kind || name === 'TouchEvent') throw new DOMException(`cannot create a ${name}`, 'NotSupportedError');
  return new Kind('');
}

listeners.error = (error, message, site) => {
  const [, filename = '', line = 0] = /^(.*):(\d+)$/.exec(site) ?? [];
  fire(window, 'error', { cancelable: true, error, message, filename, lineno: Number(line) }, ErrorEvent);
};
listeners.rejection = (promise, reason) => {
  fire(window, 'unhandledrejection', { cancelable: true, promise, reason }, PromiseRejectionEvent);
};
