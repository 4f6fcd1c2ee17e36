// `<audio>` and `<video>`: they load, and play in silence for as long as their file lasts.
import { clearTimer, setTimer } from '../core/clock.js';
import { expose, exposeClasses, host, mixin } from '../core/host.js';
import { flag, loadFailed, warn } from '../core/notices.js';
import { queueLoad } from '../core/tasks.js';
import { readAttribute, reflect } from '../dom/element.js';
import { defineHandlers, fire, isListening } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, page } from '../dom/tree.js';
import { HTMLElement, defineElements } from '../html/element.js';
import { load, resolveUrl, siteOf } from '../web/resources.js';

const STATES = {
  HAVE_NOTHING: 0, HAVE_METADATA: 1, HAVE_CURRENT_DATA: 2, HAVE_FUTURE_DATA: 3, HAVE_ENOUGH_DATA: 4,
  NETWORK_EMPTY: 0, NETWORK_IDLE: 1, NETWORK_LOADING: 2, NETWORK_NO_SOURCE: 3,
};
const LOAD_EVENTS = ['progress', 'suspend', 'durationchange', 'loadedmetadata', 'loadeddata', 'canplay'];
const TIME_UPDATE_MS = 250;

/** @type {Map<string, number>} Seconds, by URL. Games make a new `Audio` for each shot. */
const durations = new Map();

/** @param {string} src @returns {{seconds?: number, message?: string, kind?: string}} Its length, or why it has none. */
function measure(src) {
  const url = resolveUrl(src);
  if (durations.has(url)) return { seconds: durations.get(url) };
  const file = load(src);
  if (!file.bytes) return file;
  const [seconds] = host.measureSound(file.bytes) ?? [];
  if (seconds === undefined) return { message: `${file.name}: not a WAV, MP3, Ogg, FLAC, AAC, MP4 or WebM file` };
  if (url.startsWith('http')) durations.set(url, seconds);
  return { seconds };
}

/** @param {string} type */
function canPlayType(type) {
  if (/^audio\/(mpeg|mp3|aac|flac)\b/.test(type)) return 'probably';
  if (!/^(audio|video)\/(ogg|wav|x-wav|webm|mp4|x-m4a)\b/.test(type)) return '';
  return type.includes('codecs') ? 'probably' : 'maybe';
}

class MediaError {
  constructor(message) { Object.assign(this, { code: MediaError.MEDIA_ERR_SRC_NOT_SUPPORTED, message }); }
}
mixin({ MEDIA_ERR_ABORTED: 1, MEDIA_ERR_NETWORK: 2, MEDIA_ERR_DECODE: 3, MEDIA_ERR_SRC_NOT_SUPPORTED: 4 }, MediaError, MediaError.prototype);

/** @param {number} end @returns {TimeRanges} From the start to there; none for NaN or 0. */
const rangeTo = (end) => ({ length: end > 0 ? 1 : 0, start: () => 0, end: () => end });

class HTMLMediaElement extends HTMLElement {
  #duration = NaN;
  #currentSrc = '';
  #error = null;
  #networkState = STATES.NETWORK_EMPTY;
  /** @type {object | null} Stands for the load under way. */
  #request = null;
  #paused = true;
  #mayAutoplay = true;
  /** Seconds into the sound, when the clock read `#since`. */
  #position = 0;
  #since = 0;
  #rate = 1;
  #volume = 1;
  #muted;
  #seeking = false;
  #timer;
  /** @type {PromiseWithResolvers<void>[]} */
  #plays = [];

  constructor(id) {
    super(id);
    // By then it has the `<source>` elements of its markup, or of the script that made it.
    this.#select(false);
  }

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'src' && value !== null) this.#restart(false);
  }

  get #isReady() { return !Number.isNaN(this.#duration); }
  get #isMoving() { return this.#isReady && !this.#paused; }
  #announce(...types) { queueLoad(() => types.forEach((type) => fire(this, type))); }

  /** @param {string} [name] The error that they reject with. */
  #settlePlays(name, message) {
    for (const { resolve, reject } of this.#plays.splice(0)) {
      if (name) reject(new DOMException(message, name));
      else resolve();
    }
  }

  /** @param {boolean} isAsked Whether to load even with `preload="none"`. */
  #restart(isAsked) {
    if (this.#networkState !== STATES.NETWORK_EMPTY) {
      this.#announce('emptied');
      this.#settlePlays('AbortError', 'play() was interrupted by a new load');
      this.#paused = true;
    }
    [this.#duration, this.#error, this.#networkState, this.#mayAutoplay] = [NaN, null, STATES.NETWORK_EMPTY, true];
    this.#moveTo(0);
    this.#select(isAsked);
  }

  /** @param {boolean} isAsked */
  #select(isAsked) {
    const [request, site] = [(this.#request = {}), host.site()];
    queueLoad(() => {
      if (this.#request !== request) return;
      this.#request = null;
      if (readAttribute(this, 'preload') === 'none' && !isAsked && this.#paused && !this.autoplay) return;
      const sources = this.hasAttribute('src') ? [this] : [...this.children].filter((child) => child.localName === 'source');
      if (sources.length > 0) this.#fetch(sources, site);
    });
  }

  /** @param {HTMLElement[]} sources Tried in order. @param {string} site */
  #fetch(sources, site) {
    const failures = [];
    this.#networkState = STATES.NETWORK_LOADING;
    fire(this, 'loadstart');
    for (const source of sources) {
      const [src, type] = [readAttribute(source, 'src'), source === this ? null : readAttribute(source, 'type')];
      const outcome = src && (!type || canPlayType(type)) ? measure(src) : {};
      if (outcome.seconds !== undefined) return this.#become(resolveUrl(src), outcome.seconds);
      if (outcome.message) failures.push([outcome, site || siteOf(src)]);
      if (source !== this) fire(source, 'error');
    }
    const isAwaited = [...LOAD_EVENTS, 'canplaythrough', 'ended', 'timeupdate'].some((type) => isListening(this, type));
    for (const [failure, where] of failures) {
      if (failure.kind === 'outside-url' && !isAwaited) warn(failure.message, where);
      else loadFailed(failure, where, true);
    }
    this.#networkState = STATES.NETWORK_NO_SOURCE;
    if (sources[0] !== this) return;
    this.#error = new MediaError(failures[0]?.[0].message ?? 'the source is empty');
    fire(this, 'error');
    this.#settlePlays('NotSupportedError', this.#error.message);
  }

  /** @param {string} url @param {number} seconds */
  #become(url, seconds) {
    [this.#currentSrc, this.#duration, this.#networkState, this.#since] = [url, seconds, STATES.NETWORK_IDLE, host.now()];
    const wasAsked = !this.#paused;
    this.#moveTo(this.#position);
    for (const type of LOAD_EVENTS) fire(this, type);
    if (wasAsked && this.#isMoving) this.#begin();
    if (this.#isReady && this.#paused && this.#mayAutoplay && this.autoplay) this.play();
    fire(this, 'canplaythrough');
  }

  #begin() {
    fire(this, 'playing');
    this.#settlePlays();
  }

  /** Goes on from `position`, and waits for the next `timeupdate` or the end. */
  #moveTo(position) {
    [this.#position, this.#since] = [Math.max(0, position > this.#duration ? this.#duration : position), host.now()];
    clearTimer(this.#timer);
    if (!this.#isMoving || this.#rate === 0) return;
    const left = ((this.#duration - this.#position) * 1000) / this.#rate;
    this.#timer = setTimer(() => this.#tick(left <= TIME_UPDATE_MS), Math.max(1, Math.ceil(Math.min(left, TIME_UPDATE_MS))));
  }

  /** @param {boolean} isAtEnd */
  #tick(isAtEnd) {
    const stops = isAtEnd && !this.loop;
    const position = stops ? this.#duration : this.currentTime;
    this.#paused = stops;
    this.#moveTo(isAtEnd && this.loop ? 0 : position);
    for (const type of stops ? ['timeupdate', 'pause', 'ended'] : isAtEnd ? ['seeking', 'timeupdate', 'seeked'] : ['timeupdate']) fire(this, type);
  }

  get currentSrc() { return this.#currentSrc; }
  get duration() { return this.#duration; }
  get error() { return this.#error; }
  get networkState() { return this.#networkState; }
  get readyState() { return this.#isReady ? STATES.HAVE_ENOUGH_DATA : STATES.HAVE_NOTHING; }
  get paused() { return this.#paused; }
  get seeking() { return this.#seeking; }
  get ended() { return this.currentTime >= this.#duration && !this.loop; }
  get buffered() { return rangeTo(this.#duration); }
  get seekable() { return rangeTo(this.#duration); }
  get played() { return rangeTo(this.currentTime); }

  get currentTime() {
    return this.#isMoving ? Math.min(this.#position + ((host.now() - this.#since) * this.#rate) / 1000, this.#duration) : this.#position;
  }

  set currentTime(seconds) {
    if (!Number.isFinite(+seconds)) throw new TypeError('currentTime must be finite');
    this.#moveTo(+seconds);
    if (!this.#isReady || this.#seeking) return;
    this.#seeking = true;
    queueLoad(() => {
      fire(this, 'seeking');
      this.#seeking = false;
      for (const type of ['timeupdate', 'seeked']) fire(this, type);
    });
  }

  get playbackRate() { return this.#rate; }

  set playbackRate(rate) {
    if (!(rate >= 0 && rate < Infinity)) throw new DOMException(`${rate} is not a rate of playback`, 'NotSupportedError');
    const position = this.currentTime;
    if (+rate !== this.#rate) this.#announce('ratechange');
    this.#rate = +rate;
    this.#moveTo(position);
  }

  get volume() { return this.#volume; }

  set volume(volume) {
    if (!(volume >= 0 && volume <= 1)) throw new DOMException(`the volume ${volume} is not from 0 to 1`, 'IndexSizeError');
    if (+volume !== this.#volume) this.#announce('volumechange');
    this.#volume = +volume;
  }

  get muted() { return this.#muted ?? this.hasAttribute('muted'); }

  set muted(muted) {
    if (Boolean(muted) !== this.muted) this.#announce('volumechange');
    this.#muted = Boolean(muted);
  }

  canPlayType(type) { return canPlayType(`${type}`); }
  load() { this.#restart(true); }

  play() {
    const play = Promise.withResolvers();
    // A sound that is cut short or missing has been mentioned if it matters, and breaks no page that ignores it.
    play.promise.catch(() => {});
    this.#plays.push(play);
    this.#mayAutoplay = false;
    if (this.#error) {
      this.#settlePlays('NotSupportedError', this.#error.message);
      return play.promise;
    }
    const [wasPaused, position] = [this.#paused, this.ended ? 0 : this.currentTime];
    this.#paused = false;
    if (wasPaused) {
      this.#moveTo(position);
      this.#announce('play');
    }
    if (this.#isReady) queueLoad(() => (wasPaused ? this.#begin() : this.#settlePlays()));
    else if (this.#networkState === STATES.NETWORK_EMPTY) this.#select(true);
    return play.promise;
  }

  pause() {
    this.#mayAutoplay = false;
    if (this.#paused) return;
    const position = this.currentTime;
    this.#paused = true;
    this.#moveTo(position);
    if (!this.#isReady) this.#settlePlays('AbortError', 'play() was interrupted by pause()');
    this.#announce('timeupdate', 'pause');
  }

  static {
    // A `<source>` that is added later starts a load, unless there has been one.
    for (const name of ['append', 'appendChild', 'insertBefore', 'prepend']) {
      const add = HTMLElement.prototype[name];
      expose({
        [name](...nodes) {
          if (!this.#isReady && !this.#request && !this.hasAttribute('src')) this.#select(false);
          return add.apply(this, nodes);
        },
      }, this.prototype);
    }
  }
}

class HTMLAudioElement extends HTMLMediaElement {}

const noVideo = () => flag('video', 'video is not supported; it has no picture') ?? 0;

class HTMLVideoElement extends HTMLMediaElement {
  constructor(id) {
    super(id);
    host.standIn(this, 'video', 'video is not supported; it draws nothing');
  }

  get videoWidth() { return noVideo(); }
  get videoHeight() { return noVideo(); }
  requestVideoFrameCallback() { return noVideo(); }
  cancelVideoFrameCallback() {}
}

function Audio(src) {
  const audio = page.document.createElement('audio');
  audio.preload = 'auto';
  if (src !== undefined) audio.src = src;
  return audio;
}
Audio.prototype = HTMLAudioElement.prototype;

mixin(STATES, HTMLMediaElement, HTMLMediaElement.prototype);
mixin({ defaultPlaybackRate: 1, preservesPitch: true, srcObject: null, textTracks: [] }, HTMLMediaElement.prototype);
mixin({ width: 0, height: 0, playsInline: false }, HTMLVideoElement.prototype);
reflect(HTMLMediaElement, { url: 'src', text: 'preload crossOrigin', flag: 'loop autoplay controls defaultMuted' });
reflect(HTMLVideoElement, { url: 'poster' });
defineHandlers(`${LOAD_EVENTS.join(' ')} loadstart canplaythrough emptied play playing pause ended timeupdate seeking seeked ratechange volumechange stalled waiting`, HTMLMediaElement.prototype);
exposeClasses({ HTMLMediaElement, MediaError });
defineElements({ HTMLAudioElement: [HTMLAudioElement, 'audio'], HTMLVideoElement: [HTMLVideoElement, 'video'] });
expose({ Audio });
