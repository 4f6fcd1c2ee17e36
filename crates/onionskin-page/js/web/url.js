// `URL` and `URLSearchParams`.
import { expose, exposeClasses, host, mixin, settings } from '../core/host.js';
import { shared } from '../core/realm.js';
import { bytesOfBlob } from './blob.js';

/** The parts of `this.href`, which URLs, links and the location share. */
export const urlMembers = { toString() { return this.href; } };
for (const part of ['origin', 'protocol', 'username', 'password', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
  Object.defineProperty(urlMembers, part, {
    configurable: true,
    enumerable: true,
    get() { return host.urlPart(this.href, part); },
    set(value) { this.href = host.withUrlPart(this.href, part, value); },
  });
}

export class URLSearchParams {
  /** @type {Array<[string, string]>} */
  #pairs;
  #changed;

  /**
   * @param {string | Iterable<[string, string]> | Record<string, string>} [init]
   * @param {(query: string) => void} [changed]
   */
  constructor(init = '', changed = undefined) {
    const pairs = Object(init) !== init ? host.parseQuery(`${init ?? ''}`.replace(/^\?/, '')) : init[Symbol.iterator] ? [...init] : Object.entries(init);
    this.#pairs = pairs.map((pair) => pair.map(String));
    this.#changed = changed;
  }

  #replace(pairs) {
    this.#pairs = pairs;
    this.#changed?.(this.toString());
  }

  get size() { return this.#pairs.length; }
  get(name) { return this.getAll(name)[0] ?? null; }
  getAll(name) { return this.#pairs.filter(([key]) => key === `${name}`).map(([, value]) => value); }
  has(name) { return this.get(name) !== null; }
  append(name, value) { this.#replace([...this.#pairs, [String(name), String(value)]]); }
  delete(name) { this.#replace(this.#pairs.filter(([key]) => key !== `${name}`)); }
  forEach(callback) { for (const [name, value] of this.#pairs) callback(value, name, this); }
  keys() { return this.#pairs.map(([name]) => name).values(); }
  values() { return this.#pairs.map(([, value]) => value).values(); }
  entries() { return this.#pairs.values(); }
  [Symbol.iterator]() { return this.entries(); }
  toString() { return host.writeQuery(this.#pairs); }

  sort() { this.#replace(this.#pairs.toSorted(([a], [b]) => (a > b) - (a < b))); }

  set(name, value) {
    const place = this.#pairs.findIndex(([key]) => key === `${name}`);
    this.delete(name);
    this.append(name, value);
    if (place >= 0) this.#replace(this.#pairs.slice(0, -1).toSpliced(place, 0, this.#pairs.at(-1)));
  }
}

export class URL {
  constructor(reference, base) {
    this.href = host.resolveUrl(reference, base);
    if (this.href === undefined) throw new TypeError(`Invalid URL: ${reference}`);
  }

  get searchParams() { return new URLSearchParams(this.search, (query) => { this.search = query; }); }
  toJSON() { return this.href; }
  static parse(reference, base) { return URL.canParse(reference, base) ? new URL(reference, base) : null; }
  static canParse(reference, base) { return host.resolveUrl(reference, base) !== undefined; }
  static revokeObjectURL(url) { host.revokeBlob(url); }

  static createObjectURL(blob) {
    const url = `blob:http://localhost/${++shared.blobCount}`;
    host.nameBlob(url, bytesOfBlob(blob), blob.type);
    return url;
  }
}

mixin(urlMembers, URL.prototype);
exposeClasses({ URL, URLSearchParams });
expose({ webkitURL: URL, origin: host.urlPart(settings.url, 'origin') });
