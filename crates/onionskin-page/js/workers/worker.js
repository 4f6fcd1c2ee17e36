// `Worker` and `SharedWorker`, as whoever starts one sees them. Each starts with the next loads.
import { exposeClasses, host, requireArguments } from '../core/host.js';
import { loadFailed } from '../core/notices.js';
import { shared } from '../core/realm.js';
import { queueLoad } from '../core/tasks.js';
import { ErrorEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire, isListening } from '../dom/events.js';
import { load, resolveUrl } from '../web/resources.js';
import { close, createEnds, listen, portAt, send } from './messages.js';

/**
 * Reads the script now, since pages revoke its URL straight away.
 * @param {EventTarget} worker
 * @param {string} reference
 * @param {WorkerOptions} options
 * @param {import('./messages.js').End} [end] The worker's own; a shared one has none.
 * @returns {{scope?: object, isCancelled?: boolean}} `scope` becomes what `scope.js` exports.
 */
function launch(worker, reference, { type, name = '' }, end) {
  const [file, site, thread] = [load(reference), host.site(), {}];
  queueLoad(() => {
    if (thread.isCancelled) return;
    if (!file.bytes) loadFailed(file, site, isListening(worker, 'error'));
    if (!file.bytes || host.refuseUnbuilt(file.name, site)) return void fire(worker, 'error');
    const failed = (init) => shared.messages.push(() => fire(worker, 'error', init, ErrorEvent));
    thread.scope = host.createWorker({ shared, url: file.url, name: `${name}`, end, failed });
    thread.scope.run(host.decodeText(file.bytes), `${file.name}:1`, type === 'module');
  });
  return thread;
}

class Worker extends EventTarget {
  #end;
  #thread;

  constructor(reference, options) {
    requireArguments(arguments, 1);
    super();
    const [own, other] = createEnds();
    this.#end = own;
    this.#thread = launch(this, `${reference}`, options ?? {}, other);
    listen(own, this);
  }

  postMessage() { send(this.#end, arguments); }

  terminate() {
    this.#thread.isCancelled = true;
    this.#thread.scope?.end();
    close(this.#end);
  }
}

/** @type {Map<string, {scope?: object}>} By name and URL. */
const sharedThreads = new Map();

class SharedWorker extends EventTarget {
  constructor(reference, given) {
    requireArguments(arguments, 1);
    super();
    const options = typeof given === 'string' ? { name: given } : given ?? {};
    const key = `${options.name ?? ''} ${resolveUrl(reference)}`;
    if (!sharedThreads.has(key)) sharedThreads.set(key, launch(this, `${reference}`, options));
    const [own, other] = createEnds();
    this.port = portAt(own);
    queueLoad(() => sharedThreads.get(key).scope?.connect(other));
  }
}

defineHandlers('message messageerror error', Worker.prototype);
defineHandlers('error', SharedWorker.prototype);
exposeClasses({ Worker, SharedWorker });
