// Ports and channels. A message that stays in its thread is a timer with no delay; one that crosses
// to another arrives with the loads, before the next frame.
import { setTimer } from '../core/clock.js';
import { exposeClasses, requireArguments } from '../core/host.js';
import { realm, shared } from '../core/realm.js';
import { MessageEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';
import { defineCloning, pack, unpack } from './clone.js';

/**
 * One end of a channel. It is plain data, so that it can pass between threads with what waits in it.
 * @typedef {{
 *   partner: End | null, waiting: object[], realm: object | null, deliver: ((message: object) => void) | null, listened?: () => void,
 * }} End
 */

const END = Symbol('end');
const ADOPT = Symbol('adopt');

/** @returns {End[]} The two ends of a new channel, of which no thread has the second yet. */
export function createEnds() {
  const ends = [realm, null].map((owner) => ({ partner: null, waiting: [], realm: owner, deliver: null }));
  [ends[0].partner, ends[1].partner] = [ends[1], ends[0]];
  return ends;
}

/** @param {End} end @param {object | undefined} sender Its realm. */
function scheduleDelivery(end, sender) {
  const task = () => end.waiting.length > 0 && end.deliver?.(end.waiting.shift());
  if (end.realm === sender) setTimer(task, 0);
  else shared.messages.push(task);
}

/** @param {End} end @param {IArguments} args Those of `postMessage`. */
export function send(end, args) {
  requireArguments(args, 1);
  const message = pack(args[0], args[1]);
  end.partner?.waiting.push(message);
  if (end.partner?.deliver) scheduleDelivery(end.partner, realm);
}

/** @param {object} target @param {object} message @param {object} [members] */
export const announce = (target, message, members) => fire(target, 'message', { ...unpack(message), ...members }, MessageEvent);

/** @param {End} end @param {object} target Hears what has arrived there, and all that follows. */
export function listen(end, target) {
  if (end.deliver) return;
  Object.assign(end, { realm, deliver: (message) => announce(target, message) });
  end.waiting.forEach(() => scheduleDelivery(end, end.partner?.realm));
  end.listened?.();
}

/** @param {End} end Nothing more is sent from it or heard at it. */
export function close(end) {
  if (end.partner) end.partner.partner = null;
  Object.assign(end, { partner: null, waiting: [] });
}

class MessagePort extends EventTarget {
  constructor(key, end) {
    if (key !== ADOPT) throw new TypeError('Illegal constructor');
    super();
    this[END] = Object.assign(end, { realm });
  }

  postMessage() { send(this[END], arguments); }
  start() { listen(this[END], this); }
  close() { close(this[END]); }
}

/** @param {End} end */
export const portAt = (end) => new MessagePort(ADOPT, end);

class MessageChannel {
  constructor() { [this.port1, this.port2] = createEnds().map(portAt); }
}

class BroadcastChannel extends EventTarget {
  #hear = (message) => shared.messages.push(() => this.#listeners?.has(this.#hear) && announce(this, message));
  #listeners;

  constructor(name) {
    requireArguments(arguments, 1);
    super();
    this.name = `${name}`;
    this.#listeners = (shared.broadcasts.get(this.name) ?? new Set()).add(this.#hear);
    shared.broadcasts.set(this.name, this.#listeners);
  }

  postMessage(message) {
    if (!this.#listeners.has(this.#hear)) throw new DOMException('the channel is closed', 'InvalidStateError');
    for (const hear of this.#listeners) if (hear !== this.#hear) hear(pack(message));
  }

  close() { this.#listeners.delete(this.#hear); }
}

defineHandlers('message messageerror', MessagePort.prototype, BroadcastChannel.prototype);
const { set: setHandler } = Object.getOwnPropertyDescriptor(MessagePort.prototype, 'onmessage');
Object.defineProperty(MessagePort.prototype, 'onmessage', {
  set(handler) {
    setHandler.call(this, handler);
    this.start();
  },
});

defineCloning({
  MessagePort: {
    Class: MessagePort,
    make: portAt,
    move(port) {
      const end = Object.assign(port[END], { realm: null, deliver: null });
      [port[END]] = createEnds();
      return end;
    },
  },
});
exposeClasses({ MessagePort, MessageChannel, BroadcastChannel });
