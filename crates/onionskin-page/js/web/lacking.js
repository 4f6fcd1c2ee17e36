// Features that a browser has and this shim does not. Using one is reported; testing for one is not,
// unless the answer differs from a browser's.
import { expose, ignoreCalls, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { EventTarget } from '../dom/events.js';
import { defineReplaceable } from '../dom/window.js';

/** By class: what becomes of one, and its methods. */
const INERT = {
  WebSocket: ['it never connects', 'send close'],
  EventSource: ['it never connects', 'close'],
  RTCPeerConnection: ['it never connects', 'close'],
  IntersectionObserver: ['it is never called', 'observe unobserve disconnect'],
  PerformanceObserver: ['it is never called', 'observe disconnect'],
};

for (const [name, [outcome, methods]] of Object.entries(INERT)) {
  class Inert extends EventTarget {
    readyState = 0;

    constructor() {
      super();
      lacks('api', name, outcome);
    }
  }
  ignoreCalls(Inert.prototype, methods);
  expose({ [name]: Inert });
}

for (const name of ['WebAssembly', 'indexedDB', 'caches', 'customElements', 'speechSynthesis', 'VideoFrame', 'MediaRecorder']) {
  defineReplaceable(window, name, () => lacks('api', name, 'it is undefined'));
}

// Engines test values against these even when they draw in 2D.
expose({ WebGLRenderingContext: class {}, WebGL2RenderingContext: class {}, WebGLTexture: class {} });
