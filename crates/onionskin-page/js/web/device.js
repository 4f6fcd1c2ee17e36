// The machine that a page believes it is on: a Linux desktop with a mouse, the same everywhere.
import { expose, exposeClasses, host, settings } from '../core/host.js';
import { lacks, warn } from '../core/notices.js';
import { EventTarget } from '../dom/events.js';
import { toBytes } from './blob.js';

const VERSION = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36';

class Navigator {}
const navigator = Object.assign(new Navigator(), {
  userAgent: `Mozilla/${VERSION}`, appVersion: VERSION, appName: 'Netscape', appCodeName: 'Mozilla', product: 'Gecko',
  platform: 'Linux x86_64', vendor: 'Google Inc.', language: 'en-US', languages: ['en-US'], plugins: [], mimeTypes: [],
  onLine: true, cookieEnabled: true, maxTouchPoints: 0, hardwareConcurrency: 1, doNotTrack: null,
  getGamepads: () => [null, null, null, null],
  javaEnabled: () => false,
  vibrate: () => false,
  sendBeacon(url) {
    warn(`skipped a beacon to ${url}: pages have no network`);
    return true;
  },
  serviceWorker: Object.assign(new EventTarget(), {
    controller: null,
    ready: new Promise(() => {}),
    getRegistrations: async () => [],
    register() {
      lacks(undefined, 'a service worker', 'it never starts');
      return new Promise(() => {});
    },
  }),
});

const { width, height } = settings;
const screen = {
  width, height, availWidth: width, availHeight: height, colorDepth: 24, pixelDepth: 24,
  orientation: Object.assign(new EventTarget(), {
    type: width > height ? 'landscape-primary' : 'portrait-primary', angle: 0, async lock() {}, unlock() {},
  }),
};

// Seeded too, but apart from `Math.random`, whose sequence it leaves alone.
const randomByte = () => Math.floor(host.spareRandom() * 256);
const crypto = {
  getRandomValues(array) {
    toBytes(array).forEach((byte, i, bytes) => { bytes[i] = randomByte(); });
    return array;
  },
  randomUUID: () => 'xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx'.replace(/x/g, () => (randomByte() & 15).toString(16)),
};

exposeClasses({ Navigator });
expose({ navigator, screen, crypto });
