// `<img>` and `Image`: loading, decoding and their events.
import { expose, host, window } from '../core/host.js';
import { loadFailed, warn } from '../core/notices.js';
import { later, queueLoad } from '../core/tasks.js';
import { AXES, CONTENT_SIZE, START, answer, isRendered, measure } from '../css/values.js';
import { readAttribute, reflect, writeAttribute } from '../dom/element.js';
import { fire, isListening } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED, ID, cachedPerNode, page, touch } from '../dom/tree.js';
import { load, resolveUrl, siteOf } from '../web/resources.js';
import { HTMLElement, defineElements } from './element.js';
import { nameInPage } from './forms.js';

/** @type {(image: HTMLImageElement) => number[] | false} */
const shownSize = cachedPerNode((image) => isRendered(image) && AXES.map((axis) => Math.round(measure(image, CONTENT_SIZE, axis))));

export class HTMLImageElement extends HTMLElement {
  #size = [0, 0];
  /** The `width` and `height` attributes; -1 where there is none. Games read the size at every draw. */
  #asked = [-1, -1];
  /** @type {object | null} Stands for the load under way. */
  #request = null;
  #source = null;
  /** Whether a browser would give it another size than its file's. */
  #isScaled = false;
  #complete = true;
  /** Whether it has ever been in the page, where its box gives its size. */
  #isPlaced = false;
  #awaited = false;
  /** @type {(() => void) | null} Reports an image on another host. Until a script looks at it, it is only part of the HTML. */
  #reportOnUse = null;

  constructor(id) {
    super(id);
    host.emptyImage(this, false);
  }

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'src' || name === 'srcset') this.#load(this.#chooseSource());
    else if (name === 'width' || name === 'height') this.#asked[name === 'width' ? 0 : 1] = parseInt(value, 10) >= 0 ? parseInt(value, 10) : -1;
  }

  [CONNECTED]() {
    super[CONNECTED]();
    this.#isPlaced = true;
    nameInPage(this);
  }

  /** Tells layout its size. */
  #showSize() {
    host.setNaturalSize(this[ID], ...this.#size);
    if (this.isConnected) touch();
  }

  /** @returns {string | null} Of `src` and `srcset`, the least dense that is dense enough, or else the densest. */
  #chooseSource() {
    const [src, set] = [readAttribute(this, 'src'), readAttribute(this, 'srcset')];
    this.#isScaled = false;
    if (!set) return src;
    const slot = Number(/^([\d.]+)px$/.exec(readAttribute(this, 'sizes'))?.[1] ?? window.innerWidth);
    const candidates = [...set.matchAll(/([^\s,]\S*?)(?:,+(?=\s|$)|\s+([\d.]+)([xw])\s*(?:,|$)|\s*$)/g)]
      .map(([, url, amount = 1, unit]) => ({ url, density: unit === 'w' ? amount / slot : Number(amount) }));
    if (src && !/\dw\b/.test(set)) candidates.push({ url: src, density: 1 });
    candidates.sort((a, b) => a.density - b.density);
    const chosen = candidates.find(({ density }) => density >= window.devicePixelRatio) ?? candidates.at(-1);
    this.#isScaled = chosen?.density !== 1;
    return chosen?.url ?? src;
  }

  /** @param {string} src @returns {number[] | undefined} Its size, if it has loaded before. */
  #reuse(src) {
    const url = resolveUrl(src) ?? '';
    if (!host.hasLoadedImage(url) || (url.startsWith('blob:') && host.checkFile(url, url))) return undefined;
    const size = host.reuseImage(this, url);
    const file = size ? null : load(src);
    return file?.bytes ? this.#show(file, url).size : size;
  }

  /**
   * @param {import('../web/resources.js').Resource} file
   * @param {string} url
   * @returns {{size?: number[], message?: string}}
   */
  #show({ bytes, name, type }, url) {
    return host.decodeImage(this, bytes, name, url, true, !type.startsWith('image/svg'));
  }

  /** @param {string | null} src */
  #load(src) {
    const request = (this.#request = {});
    [this.#source, this.#reportOnUse] = [src, null];
    const finish = (task) => queueLoad(() => this.#request === request && task());
    // An image that has loaded before is available at once, though its event still waits.
    const size = src && !this.#isScaled ? this.#reuse(src) : undefined;
    this.#size = size ?? [0, 0];
    this.#complete = !src || Boolean(size);
    this.#showSize();
    if (size) return finish(() => fire(this, 'load'));
    host.emptyImage(this, false);
    if (src === '') finish(() => fire(this, 'error'));
    if (!src) return;
    const file = load(src);
    const site = siteOf(src);
    finish(() => this.#decode(file, site));
  }

  /**
   * @param {import('../web/resources.js').Resource} file
   * @param {string} site
   */
  #decode(file, site) {
    const { size, ...failure } = file.bytes ? this.#show(file, file.url) : file;
    this.#complete = true;
    if (size) {
      this.#size = size;
      if (this.#isScaled) host.standIn(this, 'api', 'an image that srcset scales is not supported; it draws nothing, so give it a src');
      this.#showSize();
    } else {
      host.emptyImage(this, true);
      const handled = this.#awaited || isListening(this, 'error');
      this.#reportOnUse = () => loadFailed(failure, site, handled);
      if (failure.kind !== 'outside-url' || this.#awaited || isListening(this, 'load')) this.#reportOnUse();
      else warn(failure.message, site);
    }
    fire(this, size ? 'load' : 'error');
  }

  /** @param {0 | 1} axis */
  #length(axis) {
    this.#reportOnUse?.();
    const shown = this.#isPlaced && shownSize(this);
    if (shown) return shown[axis];
    return this.#asked[axis] >= 0 ? this.#asked[axis] : this.#size[axis];
  }

  /** @param {0 | 1} axis */
  #natural(axis) {
    this.#reportOnUse?.();
    return this.#size[axis];
  }

  get complete() {
    this.#reportOnUse?.();
    return this.#complete;
  }

  get currentSrc() { return this.#source ? resolveUrl(this.#source) ?? '' : ''; }
  get x() { return Math.round(answer(this, START, 0, 'x') + (this.isConnected ? window.scrollX : 0)); }
  get y() { return Math.round(answer(this, START, 1, 'y') + (this.isConnected ? window.scrollY : 0)); }
  get naturalWidth() { return this.#natural(0); }
  get naturalHeight() { return this.#natural(1); }
  get width() { return this.#length(0); }
  set width(width) { writeAttribute(this, 'width', String(width >>> 0)); }
  get height() { return this.#length(1); }
  set height(height) { writeAttribute(this, 'height', String(height >>> 0)); }

  decode() {
    this.#awaited = true;
    return later(() => {
      if (!this.#natural(0)) throw new DOMException(`${readAttribute(this, 'src')} cannot be decoded`, 'EncodingError');
    });
  }
}

function Image(width, height) {
  const image = page.document.createElement('img');
  if (width !== undefined) image.width = width;
  if (height !== undefined) image.height = height;
  return image;
}
Image.prototype = HTMLImageElement.prototype;

reflect(HTMLImageElement, { url: 'src', text: 'align alt border useMap name crossOrigin decoding loading srcset sizes referrerPolicy fetchPriority' });
defineElements({ HTMLImageElement: [HTMLImageElement, 'img'] });
expose({ Image });
