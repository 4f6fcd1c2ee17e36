// `fetch`, answered from the files under the root as a plain web server would answer it.
import { expose, exposeClasses, host } from '../core/host.js';
import { loadFailed } from '../core/notices.js';
import { later } from '../core/tasks.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';
import { Blob, toBytes } from './blob.js';
import { load, resolveUrl } from './resources.js';
import { URLSearchParams } from './url.js';

/**
 * @param {string} reference
 * @param {string} site
 * @returns {{status: number, statusText: string, bytes: ArrayBuffer, url: string, headers: Record<string, string>} | null} Null when no server would answer.
 */
export function serve(reference, site) {
  const file = load(reference);
  if (!file.bytes) loadFailed(file, site, true);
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
}

class Request {
  constructor(input, init) {
    Object.assign(this, { method: 'GET' }, input instanceof Request ? input : { url: resolveUrl(input) }, init);
  }
}

class Response {
  #bytes;

  constructor(body, { status = 200, statusText = '', headers, url = '' } = {}) {
    this.#bytes = toBytes(body ?? '');
    Object.assign(this, { status, statusText, url, ok: status >= 200 && status < 300, headers: new Headers(headers), type: 'basic' });
  }

  async arrayBuffer() { return this.#bytes.slice().buffer; }
  async bytes() { return this.#bytes.slice(); }
  async blob() { return new Blob([this.#bytes], { type: this.headers.get('content-type') }); }
  async text() { return host.decodeText(this.#bytes); }
  async json() { return JSON.parse(host.decodeText(this.#bytes)); }
  clone() { return new Response(this.#bytes, this); }

  /** A stream of one chunk, for loaders that show their progress. */
  get body() {
    const chunks = [this.#bytes.slice()].values();
    return { getReader: () => ({ read: async () => chunks.next(), releaseLock() {}, async cancel() {} }) };
  }
}

class AbortSignal extends EventTarget {
  aborted = false;

  throwIfAborted() { if (this.aborted) throw this.reason; }
}

class AbortController {
  signal = new AbortSignal();

  abort(reason = new DOMException('the operation was aborted', 'AbortError')) {
    if (!this.signal.aborted) fire(Object.assign(this.signal, { aborted: true, reason }), 'abort');
  }
}

function fetch(input, init) {
  const reference = input instanceof Request ? input.url : String(input);
  const answer = serve(reference, host.site());
  // Made now, so that its stack names the line that asked.
  const failure = answer ? null : new TypeError(`Failed to fetch ${reference}`);
  return later(() => {
    init?.signal?.throwIfAborted();
    if (failure) throw failure;
    return new Response(answer.bytes, answer);
  });
}

defineHandlers('abort', AbortSignal.prototype);
exposeClasses({ Headers, Request, Response, AbortSignal, AbortController });
expose({ fetch, FormData: class FormData extends URLSearchParams {} });
