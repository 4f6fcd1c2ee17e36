// `<audio>` and `<video>`: they load and "play" in silence, and never end.
import { expose, exposeClasses, host, mixin } from '../core/host.js';
import { lacks, loadFailed } from '../core/notices.js';
import { queueLoad } from '../core/tasks.js';
import { readAttribute, reflect } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED, page } from '../dom/tree.js';
import { HTMLElement, defineElements } from '../html/element.js';
import { baseUrl, siteOf } from '../web/resources.js';

/** Sounds are not decoded, so each is said to last this many seconds. */
export const DURATION = 1;
const READY_STATES = { HAVE_NOTHING: 0, HAVE_METADATA: 1, HAVE_CURRENT_DATA: 2, HAVE_FUTURE_DATA: 3, HAVE_ENOUGH_DATA: 4 };
const LOAD_EVENTS = ['loadstart', 'progress', 'durationchange', 'loadedmetadata', 'loadeddata', 'canplay', 'canplaythrough'];

class HTMLMediaElement extends HTMLElement {
  #loading = false;

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'src' && value) this.load();
  }

  [CONNECTED]() { if (this.readyState === READY_STATES.HAVE_NOTHING) this.load(); }
  get currentSrc() { return this.src; }
  get buffered() { return { length: this.readyState ? 1 : 0, start: () => 0, end: () => DURATION }; }
  get seekable() { return this.buffered; }

  canPlayType(type) {
    if (/^audio\/(mpeg|mp3|aac|flac)\b/.test(type)) return 'probably';
    if (!/^(audio|video)\/(ogg|wav|x-wav|webm|mp4|x-m4a)\b/.test(type)) return '';
    return type.includes('codecs') ? 'probably' : 'maybe';
  }

  load() {
    if (this.#loading) return;
    this.#loading = true;
    const site = host.site();
    queueLoad(() => {
      this.#loading = false;
      const sources = [this, ...this.querySelectorAll('source')].map((element) => readAttribute(element, 'src')).filter(Boolean);
      if (sources.length > 0) this.#finish(sources.map((src) => host.checkFile(src, baseUrl())), site || siteOf(sources[0]));
    });
  }

  /**
   * @param {Array<object | false | undefined>} failures One for each source.
   * @param {string} site
   */
  #finish(failures, site) {
    if (failures.every(Boolean)) {
      loadFailed(failures[0], site, true);
      Object.assign(this, { networkState: 3, error: { code: 4, message: failures[0].message } });
      return fire(this, 'error');
    }
    Object.assign(this, { networkState: 1, error: null, readyState: READY_STATES.HAVE_ENOUGH_DATA, duration: DURATION });
    for (const type of LOAD_EVENTS) fire(this, type);
  }

  play() {
    if (this.paused) queueLoad(() => ['play', 'playing'].forEach((type) => fire(this, type)));
    this.paused = false;
    return Promise.resolve();
  }

  pause() {
    if (!this.paused) queueLoad(() => fire(this, 'pause'));
    this.paused = true;
  }
}

class HTMLAudioElement extends HTMLMediaElement {}

class HTMLVideoElement extends HTMLMediaElement {
  constructor(id) {
    super(id);
    host.emptyImage(this, false);
  }

  load() {
    lacks('video', 'video', 'it draws nothing');
    super.load();
  }
}

function Audio(src) {
  const audio = page.document.createElement('audio');
  if (src !== undefined) audio.src = src;
  return audio;
}
Audio.prototype = HTMLAudioElement.prototype;

mixin(READY_STATES, HTMLMediaElement, HTMLMediaElement.prototype);
mixin({
  readyState: 0, networkState: 0, error: null, duration: NaN, currentTime: 0, volume: 1, playbackRate: 1, muted: false, paused: true, ended: false,
}, HTMLMediaElement.prototype);
mixin({ width: 0, height: 0, videoWidth: 0, videoHeight: 0 }, HTMLVideoElement.prototype);
reflect(HTMLMediaElement, { url: 'src', text: 'preload crossOrigin', flag: 'loop autoplay controls' });
exposeClasses({ HTMLMediaElement });
defineElements({ HTMLAudioElement: [HTMLAudioElement, 'audio'], HTMLVideoElement: [HTMLVideoElement, 'video'] });
expose({ Audio });
