// The machine that a page believes it is on: a Linux desktop with a mouse, the same everywhere.
import { expose, exposeClasses, host, settings } from '../core/host.js';
import { creator } from '../core/realm.js';
import { EventTarget } from '../dom/events.js';
import { toBytes } from './blob.js';

const VERSION = '5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/156.0.0.0 Safari/537.36';

class Navigator {}
export const navigator = Object.assign(new Navigator(), {
  userAgent: `Mozilla/${VERSION}`, appVersion: VERSION, appName: 'Netscape', appCodeName: 'Mozilla', product: 'Gecko',
  platform: 'Linux x86_64', vendor: 'Google Inc.', language: 'en-US', languages: ['en-US'], plugins: [], mimeTypes: [],
  onLine: true, cookieEnabled: true, maxTouchPoints: settings.touch ? 5 : 0, hardwareConcurrency: 1, doNotTrack: null,
  deviceMemory: 8, webdriver: false, pdfViewerEnabled: false, productSub: '20030107', vendorSub: '',
  userAgentData: {
    brands: [{ brand: 'Chromium', version: '156' }], mobile: false, platform: 'Linux',
    async getHighEntropyValues() { return { brands: this.brands, mobile: false, platform: 'Linux', architecture: 'x86', bitness: '64' }; },
  },
});

const { width, height } = settings;
const screen = Object.assign(new EventTarget(), {
  width, height, availLeft: 0, availTop: 0, isExtended: false, availWidth: width, availHeight: height, colorDepth: 24, pixelDepth: 24,
  orientation: Object.assign(new EventTarget(), {
    type: width > height ? 'landscape-primary' : 'portrait-primary', angle: 0, async lock() {}, unlock() {},
  }),
});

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
expose({ navigator, crypto, crossOriginIsolated: false });
if (!creator) expose({ screen, clientInformation: navigator, chrome: {} });
