// `URL`, `URLSearchParams`, `location` and `history`.
import { expose, exposeClasses, host, ignoreCalls, mixin, settings, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { queueLoad } from '../core/tasks.js';
import { fire } from '../dom/events.js';
import { bytesOfBlob } from './blob.js';

/** The parts of `this.href`, which URLs, links and the location share. */
export const urlMembers = { toString() { return this.href; } };
for (const part of ['origin', 'protocol', 'host', 'hostname', 'port', 'pathname', 'search', 'hash']) {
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
    const pairs = typeof init === 'string' ? host.parseQuery(init.replace(/^\?/, '')) : init[Symbol.iterator] ? [...init] : Object.entries(init);
    this.#pairs = pairs.map((pair) => pair.map(String));
    this.#changed = changed;
  }

  #replace(pairs) {
    this.#pairs = pairs;
    this.#changed?.(this.toString());
  }

  get size() { return this.#pairs.length; }
  get(name) { return this.getAll(name)[0] ?? null; }
  getAll(name) { return this.#pairs.filter(([key]) => key === name).map(([, value]) => value); }
  has(name) { return this.get(name) !== null; }
  append(name, value) { this.#replace([...this.#pairs, [String(name), String(value)]]); }
  delete(name) { this.#replace(this.#pairs.filter(([key]) => key !== name)); }
  forEach(callback) { for (const [name, value] of this.#pairs) callback(value, name, this); }
  keys() { return this.#pairs.map(([name]) => name).values(); }
  values() { return this.#pairs.map(([, value]) => value).values(); }
  entries() { return this.#pairs.values(); }
  [Symbol.iterator]() { return this.entries(); }
  toString() { return host.writeQuery(this.#pairs); }

  set(name, value) {
    this.delete(name);
    this.append(name, value);
  }
}

let blobCount = 0;

class URL {
  constructor(reference, base) {
    this.href = host.resolveUrl(reference, base);
    if (this.href === undefined) throw new TypeError(`Invalid URL: ${reference}`);
  }

  get searchParams() { return new URLSearchParams(this.search, (query) => { this.search = query; }); }
  toJSON() { return this.href; }
  static canParse(reference, base) { return host.resolveUrl(reference, base) !== undefined; }
  static revokeObjectURL(url) { host.revokeBlob(url); }

  static createObjectURL(blob) {
    const url = `blob:http://localhost/${++blobCount}`;
    host.nameBlob(url, bytesOfBlob(blob), blob.type);
    return url;
  }
}

let address = settings.url;

class Location {
  get href() { return address; }
  set href(reference) { this.assign(reference); }
  replace(reference) { this.assign(reference); }
  reload() { lacks('navigation', 'reloading the page', 'it goes on as it is'); }

  assign(reference) {
    const next = host.resolveUrl(reference, address) ?? address;
    if (!next.includes('#') || next.split('#')[0] !== address.split('#')[0]) return lacks('navigation', `going to ${reference}`, 'the page stays');
    if (next !== address) queueLoad(() => fire(window, 'hashchange'));
    address = next;
  }
}

const history = {
  length: 1,
  state: null,
  pushState(state, title, reference) { this.replaceState(state, title, reference); },
  replaceState(state, title, reference) {
    this.state = state;
    address = host.resolveUrl(reference ?? '', address) ?? address;
  },
};
ignoreCalls(history, 'back forward go');

const location = new Location();
/** The `location` member of the window and the document. */
export const locationMember = {
  get location() { return location; },
  set location(reference) { location.assign(reference); },
};

mixin(urlMembers, URL.prototype, Location.prototype);
mixin(locationMember, window);
exposeClasses({ URL, URLSearchParams, Location });
expose({ history, webkitURL: URL, origin: location.origin });
