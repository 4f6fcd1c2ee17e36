// `AbortController` and its signal.
import { setTimer } from '../core/clock.js';
import { exposeClasses } from '../core/host.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';

/** @param {AbortSignal} signal */
function abort(signal, reason = new DOMException('signal is aborted without reason', 'AbortError')) {
  if (!signal.aborted) fire(Object.assign(signal, { aborted: true, reason }), 'abort');
  return signal;
}

export class AbortSignal extends EventTarget {
  aborted = false;
  reason;

  static abort(reason) { return abort(new AbortSignal(), reason); }

  static timeout(delay) {
    const signal = new AbortSignal();
    setTimer(() => abort(signal, new DOMException('signal timed out', 'TimeoutError')), delay);
    return signal;
  }

  static any(signals) {
    const signal = new AbortSignal();
    for (const other of signals) {
      if (other.aborted) abort(signal, other.reason);
      other.addEventListener('abort', () => abort(signal, other.reason));
    }
    return signal;
  }

  throwIfAborted() { if (this.aborted) throw this.reason; }
}

class AbortController {
  signal = new AbortSignal();

  abort(reason) { abort(this.signal, reason); }
}

defineHandlers('abort', AbortSignal.prototype);
exposeClasses({ AbortSignal, AbortController });
