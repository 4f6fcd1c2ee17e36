// `FormData`.
import { exposeClasses } from '../core/host.js';
import { fromDocument } from './resources.js';

class FormData {
  /** @type {Array<[string, unknown]>} */
  #entries = [];

  constructor(form, submitter) {
    for (const [name, value] of form ? fromDocument.entriesOf(form, submitter) : []) this.append(name, value);
  }

  append(name, value) { this.#entries.push([String(name), typeof value === 'object' && value?.arrayBuffer ? value : String(value)]); }
  delete(name) { this.#entries = this.#entries.filter(([its]) => its !== `${name}`); }
  getAll(name) { return this.#entries.filter(([its]) => its === `${name}`).map(([, value]) => value); }
  get(name) { return this.getAll(name)[0] ?? null; }
  has(name) { return this.getAll(name).length > 0; }
  entries() { return this.#entries.values(); }
  keys() { return this.#entries.map(([name]) => name).values(); }
  values() { return this.#entries.map(([, value]) => value).values(); }
  forEach(callback) { for (const [name, value] of this) callback(value, name, this); }
  [Symbol.iterator]() { return this.entries(); }

  set(name, value) {
    this.delete(name);
    this.append(name, value);
  }
}

exposeClasses({ FormData });
