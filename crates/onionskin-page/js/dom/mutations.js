// `MutationObserver`, which libraries also use as a way to queue a microtask.
import { exposeClasses } from '../core/host.js';
import { invoke } from '../core/tasks.js';

/** @type {Array<{observer: MutationObserver, target: Node, options: MutationObserverInit}>} */
let watches = [];
const ENQUEUE = Symbol('enqueue');

/** Whether anything is observed, so that changes need recording. */
export const isObserved = () => watches.length > 0;

/**
 * @param {'childList' | 'attributes' | 'characterData'} type
 * @param {Node} target
 * @param {Partial<MutationRecord>} [details]
 */
export function recordMutation(type, target, details) {
  for (const { observer, target: watched, options } of watches) {
    const filter = type === 'attributes' && options.attributeFilter;
    const wanted = filter ? filter.includes(details.attributeName) : options[type];
    if (wanted && (watched === target || (options.subtree && watched.contains(target)))) {
      observer[ENQUEUE]({ type, target, addedNodes: [], removedNodes: [], attributeName: null, oldValue: null, ...details });
    }
  }
}

class MutationObserver {
  #callback;
  #records = [];

  constructor(callback) { this.#callback = callback; }
  takeRecords() { return this.#records.splice(0); }

  observe(target, options) {
    watches = [...watches.filter((watch) => watch.observer !== this || watch.target !== target), { observer: this, target, options }];
  }

  disconnect() {
    watches = watches.filter((watch) => watch.observer !== this);
    this.#records = [];
  }

  async [ENQUEUE](record) {
    if (this.#records.push(record) > 1) return;
    await undefined;
    if (this.#records.length > 0) invoke(this.#callback, this, [this.takeRecords(), this]);
  }
}

exposeClasses({ MutationObserver });
