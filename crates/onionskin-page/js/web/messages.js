// Messages that a page sends to itself, delivered as timers with no delay.
import { setTimer } from '../core/clock.js';
import { expose, exposeClasses, ignoreCalls, window } from '../core/host.js';
import { MessageEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';

/**
 * @param {unknown} value
 * @param {Map<object, object>} copies What has been copied so far.
 */
function copy(value, copies) {
  if (typeof value === 'function' || typeof value === 'symbol') throw new DOMException(`a ${typeof value} cannot be cloned`, 'DataCloneError');
  if (Object(value) !== value) return value;
  if (copies.has(value)) return copies.get(value);
  if (value instanceof ArrayBuffer || ArrayBuffer.isView(value)) return value.slice(0);
  if (value instanceof Date || value instanceof RegExp) return new value.constructor(value);
  const twin = value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? [] : {};
  copies.set(value, twin);
  if (twin instanceof Map) for (const [key, item] of value) twin.set(copy(key, copies), copy(item, copies));
  else if (twin instanceof Set) for (const item of value) twin.add(copy(item, copies));
  else for (const key of Object.keys(value)) twin[key] = copy(value[key], copies);
  return twin;
}

const structuredClone = (value) => copy(value, new Map());

/**
 * @param {EventTarget} target
 * @param {unknown} message
 * @param {object} [members]
 */
function post(target, message, members) {
  const data = structuredClone(message);
  setTimer(() => fire(target, 'message', { data, ...members }, MessageEvent), 0);
}

class MessagePort extends EventTarget {}

class MessageChannel {
  port1 = Object.assign(new MessagePort(), { postMessage: (message) => post(this.port2, message) });
  port2 = Object.assign(new MessagePort(), { postMessage: (message) => post(this.port1, message) });
}

ignoreCalls(MessagePort.prototype, 'start close');
defineHandlers('message', MessagePort.prototype);
exposeClasses({ MessagePort, MessageChannel });
expose({ structuredClone, postMessage: (message) => post(window, message, { source: window, origin: 'http://localhost' }) });
