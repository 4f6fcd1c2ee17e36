// What the machine offers beside its screen and mouse: nothing that needs permission, and no network.
// None of it can reach a canvas, except by being refused as a user might refuse it.
import { setTimer } from '../core/clock.js';
import { expose, exposeClasses, host, ignoreCalls, mixin } from '../core/host.js';
import { flag, lacks, warn } from '../core/notices.js';
import { invoke, queueLoad } from '../core/tasks.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';
import { navigator } from './device.js';
import { resolveUrl } from './resources.js';

const target = (members) => Object.assign(new EventTarget(), members);

/** @param {string} feature @param {string} [kind] @returns {() => Promise<never>} */
const refused = (feature, kind) => async () => {
  lacks(kind, feature, 'permission is refused');
  throw new DOMException('Permission denied', 'NotAllowedError');
};

/** @param {Function} found @param {Function} [failed] */
function locate(found, failed) {
  lacks('api', 'geolocation', 'permission is refused');
  if (failed) queueLoad(() => invoke(failed, undefined, [{ code: 1, PERMISSION_DENIED: 1, message: 'User denied Geolocation' }]));
  return 1;
}

let clipboardText = '';

/** One registers, since pages wait for that, and never starts: it would only cache files. */
const registered = Promise.withResolvers();
const serviceWorker = target({
  controller: null,
  ready: registered.promise,
  getRegistration: async () => undefined,
  getRegistrations: async () => [],
  startMessages() {},

  register(url) {
    lacks(undefined, 'a service worker', 'it never starts');
    const active = target({ scriptURL: resolveUrl(url), state: 'activated', postMessage() {} });
    const scope = host.resolveUrl('./', active.scriptURL);
    queueLoad(() => registered.resolve(target({ active, scope, installing: null, waiting: null, async update() {}, unregister: async () => true })));
    return registered.promise;
  },
});

Object.assign(navigator, {
  clipboard: { readText: async () => clipboardText, writeText: async (text) => { clipboardText = `${text}`; }, async write() {}, read: refused('reading the clipboard', 'api') },
  connection: target({ effectiveType: '4g', downlink: 10, rtt: 0, saveData: false }),
  geolocation: { getCurrentPosition: locate, watchPosition: locate, clearWatch() {} },
  getBattery: async () => target({ charging: true, chargingTime: 0, dischargingTime: Infinity, level: 1 }),
  getGamepads: () => [null, null, null, null],
  gpu: { requestAdapter: async () => lacks('webgl', 'WebGPU', 'there is no adapter') ?? null, getPreferredCanvasFormat: () => 'bgra8unorm' },
  javaEnabled: () => false,
  keyboard: { async lock() {}, unlock() {}, getLayoutMap: refused('getLayoutMap', 'api') },
  mediaDevices: target({
    enumerateDevices: async () => [],
    getSupportedConstraints: () => ({}),
    getUserMedia: refused('the camera or microphone', 'api'),
    getDisplayMedia: refused('capturing the screen', 'api'),
  }),
  mediaSession: { metadata: null, playbackState: 'none', setActionHandler() {}, setPositionState() {} },
  permissions: { query: async ({ name }) => target({ name, state: 'denied' }) },
  requestMIDIAccess: refused('MIDI'),
  scheduling: { isInputPending: () => false },
  sendBeacon: (url) => warn(`skipped a beacon to ${url}: pages have no network`) ?? true,
  serviceWorker,
  storage: { estimate: async () => ({ quota: 2 ** 30, usage: 0 }), persist: async () => false, persisted: async () => false },
  userActivation: { hasBeenActive: true, isActive: true },
  vibrate: () => false,
  wakeLock: { request: async () => target({ type: 'screen', released: false, async release() { this.released = true; } }) },
  xr: target({ isSessionSupported: async () => false, requestSession: refused('WebXR', 'webgl') }),
});
for (const name of ['getUserMedia', 'webkitGetUserMedia']) {
  navigator[name] = (constraints, found, failed) => void navigator.mediaDevices.getUserMedia().catch(failed);
}

/** A connection that fails as it would offline. */
class Connection extends EventTarget {
  readyState = 0;
  bufferedAmount = 0;

  constructor(url, closed, types) {
    super();
    this.url = `${url}`;
    flag('outside-url', `skipped the connection to ${url}: pages have no network`, host.site());
    // On the clock, as pages connect again straight away.
    setTimer(() => {
      this.readyState = closed;
      for (const type of types) fire(this, type, { code: 1006, reason: '', wasClean: false });
    }, 1);
  }

  close() {}
}

class WebSocket extends Connection {
  constructor(url) { super(url, WebSocket.CLOSED, ['error', 'close']); }
  send() { if (this.readyState === WebSocket.CONNECTING) throw new DOMException('the socket is still connecting', 'InvalidStateError'); }
}

class EventSource extends Connection {
  constructor(url) { super(url, EventSource.CLOSED, ['error']); }
}

mixin({ CONNECTING: 0, OPEN: 1, CLOSING: 2, CLOSED: 3 }, WebSocket, WebSocket.prototype);
mixin({ CONNECTING: 0, OPEN: 1, CLOSED: 2 }, EventSource, EventSource.prototype);
defineHandlers('open message error close', Connection.prototype);

class SpeechSynthesisUtterance extends EventTarget {
  constructor(text = '') { Object.assign(super(), { text, lang: '', voice: null, volume: 1, rate: 1, pitch: 1 }); }
}
defineHandlers('start end error boundary pause resume mark', SpeechSynthesisUtterance.prototype);

const speechSynthesis = target({
  pending: false,
  speaking: false,
  paused: false,
  getVoices: () => [],
  speak(utterance) {
    lacks(undefined, 'speech', 'it fails, as on a machine with no voices');
    setTimer(() => fire(utterance, 'error', { error: 'synthesis-failed', utterance }), 1);
  },
});
defineHandlers('voiceschanged', speechSynthesis);
ignoreCalls(speechSynthesis, 'cancel pause resume');

class Notification extends EventTarget {
  static permission = 'denied';
  static async requestPermission() { return 'denied'; }
  close() {}
}

class MediaMetadata {
  constructor(init) { Object.assign(this, init); }
}

exposeClasses({ WebSocket, EventSource, SpeechSynthesisUtterance, Notification, MediaMetadata });
expose({ speechSynthesis });
