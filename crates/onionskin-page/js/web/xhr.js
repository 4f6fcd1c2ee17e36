// `XMLHttpRequest`.
import { exposeClasses, host, ignoreCalls, mixin } from '../core/host.js';
import { queueLoad } from '../core/tasks.js';
import { ProgressEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';
import { Blob } from './blob.js';
import { serve } from './fetch.js';
import { fromDocument } from './resources.js';

const STATES = { UNSENT: 0, OPENED: 1, HEADERS_RECEIVED: 2, LOADING: 3, DONE: 4 };

class XMLHttpRequest extends EventTarget {
  readyState = STATES.UNSENT;
  responseType = '';
  timeout = 0;
  withCredentials = false;
  upload = new EventTarget();
  #request = null;
  #answer = null;
  #response;
  #type;

  get status() { return this.#answer?.status ?? 0; }
  get statusText() { return this.#answer?.statusText ?? ''; }
  get responseURL() { return this.#answer?.url ?? ''; }
  get #contentType() { return this.#type ?? this.getResponseHeader('content-type') ?? ''; }
  get responseText() { return this.#answer ? host.decodeText(this.#answer.bytes, /charset=([\w-]+)/.exec(this.#contentType)?.[1]) : ''; }
  get response() { return (this.#response ??= this.#answer ? this.#parse() : undefined) ?? (this.responseType ? null : ''); }

  get responseXML() {
    const isHtml = this.responseType === 'document' && this.#contentType === 'text/html';
    return isHtml || this.#contentType.includes('xml') ? fromDocument.parse(this.responseText, this.#contentType) : null;
  }

  #parse() {
    switch (this.responseType) {
      case 'arraybuffer': return this.#answer.bytes.slice(0);
      case 'blob': return new Blob([this.#answer.bytes], { type: this.#contentType });
      case 'document': return this.responseXML;
      case 'json':
        try {
          return JSON.parse(this.responseText);
        } catch {
          return null;
        }
      default: return this.responseText;
    }
  }

  #enter(state) {
    this.readyState = state;
    fire(this, 'readystatechange');
  }

  #finish(answer, isAsync) {
    const size = answer?.bytes.byteLength ?? 0;
    const progress = (type) => fire(this, type, { lengthComputable: Boolean(answer), loaded: size, total: size }, ProgressEvent);
    this.#answer = answer;
    if (answer && isAsync) {
      this.#enter(STATES.HEADERS_RECEIVED);
      this.#enter(STATES.LOADING);
      progress('progress');
    }
    this.#enter(STATES.DONE);
    progress(answer ? 'load' : 'error');
    progress('loadend');
  }

  open(method, url, ...rest) {
    this.#request = { method, url: String(url), isAsync: rest.length === 0 || Boolean(rest[0]) };
    this.#answer = null;
    this.#response = undefined;
    this.#enter(STATES.OPENED);
  }

  send() {
    const request = this.#request;
    if (this.readyState !== STATES.OPENED) throw new DOMException('the request is not open', 'InvalidStateError');
    const answer = serve(request.url, host.site(), request.method);
    if (!request.isAsync && !answer) throw new DOMException(`failed to load ${request.url}`, 'NetworkError');
    if (!request.isAsync) return this.#finish(answer, false);
    fire(this, 'loadstart', {}, ProgressEvent);
    queueLoad(() => this.#request === request && this.#finish(answer, true));
  }

  abort() {
    if (this.#request && this.readyState === STATES.OPENED) for (const type of ['abort', 'loadend']) fire(this, type, {}, ProgressEvent);
    this.#request = null;
    this.readyState = STATES.UNSENT;
  }

  overrideMimeType(type) { this.#type = type; }
  getResponseHeader(name) { return this.#answer?.headers[name.toLowerCase()] ?? null; }
  getAllResponseHeaders() { return Object.entries(this.#answer?.headers ?? {}).map((header) => `${header.join(': ')}\r\n`).join(''); }
}

mixin(STATES, XMLHttpRequest, XMLHttpRequest.prototype);
ignoreCalls(XMLHttpRequest.prototype, 'setRequestHeader');
defineHandlers('readystatechange loadstart progress load error abort timeout loadend', XMLHttpRequest.prototype);
exposeClasses({ XMLHttpRequest });
