// `MutationObserver`, which libraries also use as a way to queue a microtask.
import { expose, exposeClasses } from '../core/host.js';
import { invoke } from '../core/tasks.js';

/** @type {Array<{observer: MutationObserver, target: Node, options: MutationObserverInit}>} */
let watches = [];
const ENQUEUE = Symbol('enqueue');

const sees = ({ target, options }, node, type) => options[type] && (target === node || (options.subtree && target.contains(node)));

/**
 * Whether a change needs recording.
 * @param {Node} [node] With none, any change anywhere.
 * @param {string} [type]
 */
export const isObserved = (node, type) => watches.length > 0 && (!node || watches.some((watch) => sees(watch, node, type)));

class MutationRecord {
  addedNodes = [];
  removedNodes = [];
  previousSibling = null;
  nextSibling = null;
  attributeName = null;
  attributeNamespace = null;
}

/**
 * @param {'childList' | 'attributes' | 'characterData'} type
 * @param {Node} target
 * @param {Partial<MutationRecord>} [details]
 */
export function recordMutation(type, target, details = {}) {
  const told = new Set();
  for (const watch of watches) {
    const { observer, options } = watch;
    const isFilteredOut = type === 'attributes' && options.attributeFilter?.includes(details.attributeName) === false;
    if (told.has(observer) || isFilteredOut || !sees(watch, target, type)) continue;
    told.add(observer);
    const wantsOld = type === 'attributes' ? options.attributeOldValue : options.characterDataOldValue;
    observer[ENQUEUE](Object.assign(new MutationRecord(), { type, target }, details, { oldValue: wantsOld ? details.oldValue ?? null : null }));
  }
}

class MutationObserver {
  #callback;
  #records = [];

  constructor(callback) { this.#callback = callback; }
  takeRecords() { return this.#records.splice(0); }

  observe(target, given) {
    const options = { attributes: Boolean(given.attributeFilter || given.attributeOldValue), characterData: given.characterDataOldValue, ...given };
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

exposeClasses({ MutationObserver, MutationRecord });
expose({ WebKitMutationObserver: MutationObserver });
