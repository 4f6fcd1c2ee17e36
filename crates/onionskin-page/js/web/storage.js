// `localStorage` and `sessionStorage`: empty at the start of each run, and never saved.
import { expose, exposeClasses } from '../core/host.js';

const ITEMS = Symbol('items');

class Storage {
  [ITEMS] = new Map();

  get length() { return this[ITEMS].size; }
  key(index) { return [...this[ITEMS].keys()][index] ?? null; }
  getItem(key) { return this[ITEMS].get(String(key)) ?? null; }
  setItem(key, value) { this[ITEMS].set(String(key), String(value)); }
  removeItem(key) { this[ITEMS].delete(String(key)); }
  clear() { this[ITEMS].clear(); }
}

/** Items can also be reached as properties. */
function createStorage() {
  return new Proxy(new Storage(), {
    get: (storage, key) => (key in storage ? storage[key] : storage[ITEMS].get(key)),
    has: (storage, key) => key in storage || storage[ITEMS].has(key),
    set: (storage, key, value) => Boolean(storage[ITEMS].set(key, String(value))),
    deleteProperty: (storage, key) => storage[ITEMS].delete(key) || true,
    ownKeys: (storage) => [...storage[ITEMS].keys()],
    getOwnPropertyDescriptor: (storage, key) =>
      (storage[ITEMS].has(key) ? { value: storage[ITEMS].get(key), writable: true, enumerable: true, configurable: true } : undefined),
  });
}

exposeClasses({ Storage });
expose({ localStorage: createStorage(), sessionStorage: createStorage() });
