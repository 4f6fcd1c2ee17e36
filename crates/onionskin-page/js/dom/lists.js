// Lists of nodes and of class names.
import { exposeClasses, host, mixin } from '../core/host.js';
import { ID, version, wrap } from './tree.js';

class NodeList {}
class HTMLCollection {
  namedItem(name) { return [...this].find((element) => element.id === name || element.name === name) ?? null; }
}

class DOMTokenList {
  #element;

  /** @param {Element} element */
  constructor(element) { this.#element = element; }

  get #tokens() { return [...new Set(this.value.split(/\s+/).filter(Boolean))]; }
  get value() { return this.#element.className; }
  get length() { return this.#tokens.length; }
  item(index) { return this.#tokens[index] ?? null; }
  contains(token) { return this.#tokens.includes(token); }
  add(...tokens) { this.#element.className = [...new Set([...this.#tokens, ...tokens])].join(' '); }
  remove(...tokens) { this.#element.className = this.#tokens.filter((token) => !tokens.includes(token)).join(' '); }
  forEach(callback) { this.#tokens.forEach(callback); }
  toString() { return this.value; }
  [Symbol.iterator]() { return this.#tokens.values(); }

  toggle(token, force = !this.contains(token)) {
    if (force) this.add(token);
    else this.remove(token);
    return Boolean(force);
  }

  replace(old, token) {
    if (!this.contains(old)) return false;
    this.#element.className = this.#tokens.map((other) => (other === old ? token : other)).join(' ');
    return true;
  }
}

const { forEach, entries, keys, values } = Array.prototype;
mixin({ item(index) { return this[index] ?? null; }, [Symbol.iterator]: values }, NodeList.prototype, HTMLCollection.prototype);
mixin({ forEach, entries, keys, values }, NodeList.prototype);

/** @param {number[]} ids */
export function staticList(ids) {
  return Object.defineProperty(Object.assign(new NodeList(), ids.map(wrap)), 'length', { value: ids.length });
}

/**
 * A list that follows the tree.
 * @param {() => number[]} find
 * @param {Function} [Class]
 */
export function liveList(find, Class = HTMLCollection) {
  let ids;
  let seen = -1;
  const current = () => {
    if (seen !== version) [ids, seen] = [find(), version];
    return ids;
  };
  const holds = (key) => typeof key === 'string' && Object.hasOwn(current(), key) && key !== 'length';
  return new Proxy(new Class(), {
    get(list, key, receiver) {
      if (key === 'length') return current().length;
      if (holds(key)) return wrap(ids[key]);
      return key in list || typeof key !== 'string' || key >= 0 ? list[key] : list.namedItem?.call(receiver, key) ?? undefined;
    },
    has: (list, key) => key === 'length' || holds(key) || key in list,
    ownKeys: () => Object.keys(current()),
    getOwnPropertyDescriptor: (list, key) => (holds(key) ? { value: wrap(ids[key]), enumerable: true, configurable: true } : undefined),
  });
}

/** @param {Node} node */
export const childNodesOf = (node) => liveList(() => host.children(node[ID]), NodeList);
/** @param {Element} element */
export const classListOf = (element) => new DOMTokenList(element);

exposeClasses({ NodeList, HTMLCollection, DOMTokenList });
