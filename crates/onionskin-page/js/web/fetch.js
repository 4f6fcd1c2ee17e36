// `fetch`, answered from the files under the root as a plain web server would answer it.
import { expose, exposeClasses, host } from '../core/host.js';
import { lacks, loadFailed } from '../core/notices.js';
import { later } from '../core/tasks.js';
import { AbortSignal } from './abort.js';
import { Blob, concatenate, toBytes } from './blob.js';
import { load, resolveUrl } from './resources.js';
import { ReadableStream, streamOf } from './streams.js';
import { URLSearchParams } from './url.js';

/**
 * @param {string} reference
 * @param {string} site
 * @param {string} [method]
 * @returns {{status: number, statusText: string, bytes: ArrayBuffer, url: string, headers: Record<string, string>} | null} Null when no server would answer.
 */
export function serve(reference, site, method = 'GET') {
  const file = load(reference);
  if (!/^(get|head)$/i.test(method) && file.kind !== 'outside-url') lacks('outside-url', `${method} to ${reference}`, 'there is no server, only files', site);
  else if (!file.bytes) loadFailed(file, site, true);
  if (file.kind === 'outside-url') return null;
  const { bytes = new ArrayBuffer(0), type = 'text/plain', url = resolveUrl(reference) } = file;
  const [status, statusText] = file.bytes ? [200, 'OK'] : [404, 'Not Found'];
  return { status, statusText, bytes, url, headers: { 'content-type': type, 'content-length': String(bytes.byteLength) } };
}

/** A list of pairs like a query's, whose names ignore case. */
class Headers extends URLSearchParams {
  constructor(init = {}) {
    super([...new URLSearchParams(init)].map(([name, value]) => [name.toLowerCase(), value]));
  }

  getAll(name) { return super.getAll(name.toLowerCase()); }
  append(name, value) { super.append(name.toLowerCase(), value); }
  delete(name) { super.delete(name.toLowerCase()); }
  get(name) { return this.getAll(name).length > 0 ? this.getAll(name).join(', ') : null; }
}

const COPY = Symbol('copy');

/** What requests and responses share. */
class Body {
  /** @type {Uint8Array | ReadableStream | null} */
  #content;
  bodyUsed = false;

  constructor(content, headers) {
    this.#content = content instanceof ReadableStream ? content : (content ?? null) === null ? null : toBytes(content);
    this.headers = new Headers(headers);
    const type = content instanceof Blob ? content.type : typeof content === 'string' && 'text/plain;charset=UTF-8';
    if (type && !this.headers.has('content-type')) this.headers.set('content-type', type);
  }

  [COPY]() {
    if (!(this.#content instanceof ReadableStream)) return this.#content;
    const [own, other] = this.#content.tee();
    this.#content = own;
    return other;
  }

  get body() { return (this.#content = this.#content instanceof Uint8Array ? streamOf(this.#content) : this.#content); }

  async bytes() {
    this.bodyUsed = true;
    return concatenate(this.#content instanceof ReadableStream ? await Array.fromAsync(this.#content) : [this.#content ?? '']);
  }

  async arrayBuffer() { return (await this.bytes()).buffer; }
  async blob() { return new Blob([await this.bytes()], { type: this.headers.get('content-type') }); }
  async text() { return host.decodeText(await this.bytes()); }
  async json() { return JSON.parse(await this.text()); }
}

class Request extends Body {
  constructor(input, init) {
    const { url = resolveUrl(input), method = 'GET', signal, headers, credentials = 'same-origin', mode = 'cors' } = { ...(input instanceof Request && input), ...init };
    super(init?.body ?? input?.[COPY]?.(), headers);
    Object.assign(this, { url, method: method.toUpperCase(), signal: signal ?? new AbortSignal(), credentials, mode });
  }

  clone() { return new Request(this); }
}

class Response extends Body {
  constructor(body, { status = 200, statusText = '', headers, url = '' } = {}) {
    super(body, headers);
    Object.assign(this, { status, statusText, url, ok: status >= 200 && status < 300, redirected: false, type: url ? 'basic' : 'default' });
  }

  static json(value, init) { return new Response(new Blob([JSON.stringify(value)], { type: 'application/json' }), init); }
  static error() { return Object.assign(new Response(null, { status: 0 }), { type: 'error' }); }
  clone() { return new Response(this[COPY](), this); }
}

function fetch(input, init) {
  const reference = input instanceof Request ? input.url : String(input);
  const answer = serve(reference, host.site(), init?.method ?? input?.method);
  // Made now, so that its stack names the line that asked.
  const failure = answer ? null : new TypeError(`Failed to fetch ${reference}`);
  return later(() => {
    (init?.signal ?? input?.signal)?.throwIfAborted();
    if (failure) throw failure;
    return new Response(answer.bytes, answer);
  });
}

exposeClasses({ Headers, Request, Response });
expose({ fetch });
