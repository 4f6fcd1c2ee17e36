// Lists of nodes and of class names.
import { exposeClasses, host, mixin } from '../core/host.js';
import { ID, wrap } from './tree.js';

export class NodeList {}
export class HTMLCollection {
  namedItem(name) { return [...this].find((element) => element.id === name || element.getAttribute('name') === name) ?? null; }
}

export class DOMTokenList {
  #read;
  #write;

  /**
   * @param {() => string | null} read
   * @param {(value: string) => void} write
   */
  constructor(read, write) { [this.#read, this.#write] = [read, write]; }

  get #tokens() { return [...new Set(this.value.split(/\s+/).filter(Boolean))]; }
  get value() { return this.#read() ?? ''; }
  set value(value) { this.#write(String(value)); }
  get length() { return this.#tokens.length; }
  item(index) { return this.#tokens[index] ?? null; }
  contains(token) { return this.#tokens.includes(String(token)); }
  supports() { return true; }
  add(...tokens) { this.value = [...new Set([...this.#tokens, ...checked(tokens)])].join(' '); }
  toString() { return this.value; }

  remove(...tokens) {
    const gone = checked(tokens);
    if (this.#read() !== null) this.value = this.#tokens.filter((token) => !gone.includes(token)).join(' ');
  }

  toggle(token, force = !this.contains(token)) {
    if (Boolean(force) !== this.contains(token)) this[force ? 'add' : 'remove'](token);
    return Boolean(force);
  }

  replace(old, token) {
    if (!this.contains(old)) return false;
    this.value = this.#tokens.map((other) => (other === old ? token : other)).join(' ');
    return true;
  }
}

/** @param {unknown[]} tokens @returns {string[]} */
function checked(tokens) {
  return tokens.map(String).map((token) => {
    if (!/^\S+$/.test(token)) throw new DOMException(`"${token}" is not one token`, token ? 'InvalidCharacterError' : 'SyntaxError');
    return token;
  });
}

/** @param {string | symbol} key @returns {number} NaN if it is no index. */
const indexOf = (key) => (typeof key === 'string' && key >= '0' && key < ':' && key % 1 === 0 ? Number(key) : NaN);

const { forEach, entries, keys, values } = Array.prototype;
mixin({ item(index) { return this[index >>> 0] ?? null; } }, NodeList.prototype, HTMLCollection.prototype);
mixin({ [Symbol.iterator]: values }, NodeList.prototype, HTMLCollection.prototype, DOMTokenList.prototype);
mixin({ forEach, entries, keys, values }, NodeList.prototype, DOMTokenList.prototype);

/** @param {Function} Class Its objects can then be indexed. @param {(list: any, index: number) => unknown} itemOf */
export function addIndexing({ prototype }, itemOf) {
  Object.setPrototypeOf(prototype, new Proxy(Object.create(Object.getPrototypeOf(prototype)), {
    get: (base, key, list) => (indexOf(key) >= 0 ? itemOf(list, Number(key)) ?? undefined : Reflect.get(base, key, list)),
    has: (base, key) => indexOf(key) >= 0 || key in base,
  }));
}

addIndexing(DOMTokenList, (list, index) => list.item(index));

/** @param {object[]} nodes @param {Function} [Class] */
export function staticList(nodes, Class = NodeList) {
  return Object.defineProperty(Object.assign(new Class(), nodes), 'length', { value: nodes.length });
}

/**
 * A list that follows the tree.
 * @param {() => number} count
 * @param {(index: number) => number | undefined} idAt
 * @param {Function} Class
 */
function following(count, idAt, Class) {
  const at = (key) => (indexOf(key) >= 0 ? wrap(idAt(Number(key))) ?? undefined : undefined);
  return new Proxy(new Class(), {
    get(list, key, receiver) {
      if (key === 'length') return count();
      if (indexOf(key) >= 0) return at(key);
      return key in list || typeof key !== 'string' ? list[key] : list.namedItem?.call(receiver, key) ?? undefined;
    },
    has: (list, key) => key === 'length' || at(key) !== undefined || key in list,
    ownKeys: () => Array.from({ length: count() }, (_, index) => String(index)),
    getOwnPropertyDescriptor: (list, key) => at(key) && { value: at(key), enumerable: true, configurable: true },
  });
}

/**
 * A list of the results of a search, which is run again after a change and only as far as it is read.
 * @param {(most: number) => number[]} find
 * @param {() => unknown} versionOf Changes when the results may have.
 * @param {Function} [Class]
 */
export function liveList(find, versionOf, Class = HTMLCollection) {
  let ids = [];
  let asked = 0;
  let seen;
  const first = (count) => {
    if (seen !== versionOf()) [ids, asked, seen] = [[], 0, versionOf()];
    if (count > asked && ids.length === asked) ids = find((asked = Math.max(count, 4 * asked)));
    return ids;
  };
  return following(() => first(Infinity).length, (index) => first(index + 1)[index], Class);
}

/** @param {Node} node @param {boolean} elementsOnly */
export const childList = (node, elementsOnly) =>
  following(() => host.childCount(node[ID], elementsOnly), (index) => host.child(node[ID], elementsOnly, index), elementsOnly ? HTMLCollection : NodeList);

exposeClasses({ NodeList, HTMLCollection, DOMTokenList });
