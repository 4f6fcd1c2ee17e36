// Builds a worker's or an audio worklet's world, and exports what its creator calls to run it.
import '../common.js';
import { fonts } from '../canvas/fonts.js';
import { expose, exposeClasses, host, window } from '../core/host.js';
import { loadFailed } from '../core/notices.js';
import { creator, realm } from '../core/realm.js';
import { invoke, listeners, reportException } from '../core/tasks.js';
import { ErrorEvent, MessageEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';
import { prepareLegacyRegExp } from '../language/regexp.js';
import { FileReaderSync } from '../web/blob.js';
import { load } from '../web/resources.js';
import { URL } from '../web/url.js';
import { listen, portAt, send } from './messages.js';
import '../web/lacking.js';
import '../language/engine.js';

export { createProcessor } from '../audio/processors.js';
export { sixNumbers } from '../canvas/geometry.js';
export { trackRejection } from '../core/tasks.js';

class WorkerGlobalScope extends EventTarget {}
class OwnScope extends WorkerGlobalScope {}
Object.setPrototypeOf(window, OwnScope.prototype);
delete window[Symbol.toStringTag];
defineHandlers('message messageerror error unhandledrejection connect', window);

/** Nothing more of the worker's runs. What it has sent still arrives. */
export function end() {
  realm.hasEnded = true;
}

function importScripts(...references) {
  for (const reference of references) {
    const file = load(`${reference}`);
    if (!file.bytes) {
      loadFailed(file, host.site(), true);
      throw new DOMException(`the script at ${reference} failed to load`, 'NetworkError');
    }
    const source = host.decodeText(file.bytes);
    prepareLegacyRegExp(source);
    host.runScript(source, `${file.name}:1`, file.url);
  }
}

/**
 * @param {string} source
 * @param {string} site
 * @param {boolean} isModule
 * @param {string} [url]
 */
export function run(source, site, isModule, url = creator.url) {
  prepareLegacyRegExp(source);
  if (isModule) invoke(() => host.runModule(source, url, site).then(undefined, (error) => reportException(error, site)));
  else invoke(host.runScript, undefined, [source, site, url], site);
  if (creator.end) listen(creator.end, window);
}

/** @param {import('./messages.js').End} other A shared worker's end of a new connection. */
export function connect(other) {
  const port = portAt(other);
  fire(window, 'connect', { data: '', ports: [port], source: port }, MessageEvent);
}

listeners.error = (error, message, site) => {
  const [, filename = '', line = 0] = /^(.*):(\d+)$/.exec(site) ?? [];
  const init = { cancelable: true, message: `Uncaught ${message}`, filename, lineno: Number(line) };
  if (fire(window, 'error', { ...init, error }, ErrorEvent)) creator.failed(init);
};

// A stream of its own, so that the page's does not depend on what its workers do.
expose({ random: host.spareRandom }, Math);
exposeClasses({ WorkerGlobalScope, [creator.end ? 'DedicatedWorkerGlobalScope' : 'SharedWorkerGlobalScope']: OwnScope, FileReaderSync });
expose({ self: window, name: creator.name, location: new URL(creator.url), isSecureContext: true, fonts, importScripts, close: end });
if (creator.end) expose({ postMessage() { send(creator.end, arguments); } });
