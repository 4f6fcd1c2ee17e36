// The canvas that shows a frame side by side, swiped, blended or as a diff, with pan and crisp zoom.
import { diffPicture } from './data.js';

const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const PANE_GAP = 6;
/** A press that moves less than this many pixels is a click. */
const CLICK_SLOP = 4;

/**
 * Sizes a canvas to its box and clears it.
 * @param {HTMLCanvasElement} canvas
 * @returns {CanvasRenderingContext2D} A context that counts in CSS pixels.
 */
export function freshContext(canvas) {
  canvas.width = canvas.clientWidth * devicePixelRatio;
  canvas.height = canvas.clientHeight * devicePixelRatio;
  const ctx = canvas.getContext('2d');
  ctx.scale(devicePixelRatio, devicePixelRatio);
  return ctx;
}

/**
 * @param {ImageData} picture
 * @returns {OffscreenCanvas}
 */
function drawable(picture) {
  const canvas = new OffscreenCanvas(picture.width, picture.height);
  canvas.getContext('2d').putImageData(picture, 0, 0);
  return canvas;
}

/** @returns {OffscreenCanvas} One repeat of the checks that show through transparent pixels. */
function checks() {
  const tile = new OffscreenCanvas(16, 16);
  const ctx = tile.getContext('2d');
  ctx.fillStyle = '#fff';
  ctx.fillRect(0, 0, 16, 16);
  ctx.fillStyle = '#e2e2e2';
  ctx.fillRect(0, 0, 8, 8);
  ctx.fillRect(8, 8, 8, 8);
  return tile;
}

export class Viewer {
  /** @type {'side' | 'swipe' | 'onion' | 'diff'} */
  mode = 'side';
  /** Where the swipe stands, or how much of the actual picture is blended in, from 0 to 1. */
  mix = 0.5;
  /** @type {?number[]} The chosen pixel. */
  picked = null;
  /** @type {?{zoom: number, x: number, y: number}} The scale and the point in the middle; null to fit. */
  #camera = null;
  #frame = null;
  #failure = null;
  #images = {};
  #checks = checks();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{hover: (pixel: ?number[]) => void, pick: (pixel: number[]) => void, zoom: (zoom: number) => void}} on
   */
  constructor(canvas, on) {
    this.canvas = canvas;
    this.on = on;
    let press = null;
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      press = { x: event.offsetX, y: event.offsetY, camera: this.#view(), dragged: false };
    };
    canvas.onpointermove = (event) => {
      if (!press) return on.hover(this.#pointAt(event).map(Math.floor));
      const [dx, dy] = [event.offsetX - press.x, event.offsetY - press.y];
      press.dragged ||= Math.abs(dx) + Math.abs(dy) > CLICK_SLOP;
      const { zoom, x, y } = press.camera;
      if (press.dragged) this.#look({ zoom, x: x - dx / zoom, y: y - dy / zoom });
    };
    canvas.onpointerup = (event) => {
      if (press && !press.dragged) on.pick(this.#pointAt(event).map(Math.floor));
      press = null;
    };
    canvas.onpointerleave = () => on.hover(null);
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoomBy(-Math.sign(event.deltaY), this.#pointAt(event));
    };
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /**
   * @param {import('./data.js').Failure} failure
   * @param {?import('./data.js').Frame} frame
   */
  show(failure, frame) {
    if (failure !== this.#failure) this.#camera = null;
    this.#failure = failure;
    this.#frame = frame;
    this.#images = frame ? { actual: drawable(frame.actual), expected: frame.expected && drawable(frame.expected) } : {};
    this.draw();
  }

  fit() {
    this.#look(null);
  }

  /**
   * @param {number} direction 1 for in, -1 for out.
   * @param {?number[]} [anchor] The point of the picture that stays where it is.
   */
  zoomBy(direction, anchor = this.picked) {
    const { zoom: from, x, y } = this.#view();
    const zoom = (direction > 0 ? ZOOMS.find((z) => z > from) : ZOOMS.findLast((z) => z < from)) ?? from;
    const [ax, ay] = anchor ?? [x, y];
    if (direction) this.#look({ zoom, x: ax + ((x - ax) * from) / zoom, y: ay + ((y - ay) * from) / zoom });
  }

  /** @param {number[]} bounds The left, top, width and height to fill the view with. */
  zoomTo([left, top, width, height]) {
    const most = Math.min(this.#paneWidth() / (width + 8), this.canvas.clientHeight / (height + 8), 24);
    this.#look({ zoom: ZOOMS.findLast((z) => z <= most) ?? most, x: left + width / 2, y: top + height / 2 });
  }

  draw() {
    const ctx = freshContext(this.canvas);
    const { actual, expected } = this.#images;
    const [width, pane] = [this.canvas.clientWidth, this.#paneWidth()];
    this.on.zoom(this.#view().zoom);
    if (!actual) return this.#label(ctx, 'The report has no room for pictures of this failure; they are in its folder.', 0);
    if (!expected) {
      this.#paint(ctx, actual, 0, [0, width]);
      this.#label(ctx, 'actual (no expected picture is stored)', 0);
    } else if (this.mode === 'diff') {
      this.#images.diff ??= drawable(diffPicture(this.#frame, this.#failure));
      this.#paint(ctx, this.#images.diff, 0, [0, width]);
      this.#label(ctx, 'differing pixels in red', 0);
    } else if (this.mode === 'onion') {
      this.#paint(ctx, expected, 0, [0, width]);
      this.#paint(ctx, actual, 0, [0, width], this.mix);
      this.#label(ctx, `${Math.round(this.mix * 100)}% actual over expected`, 0);
    } else {
      const split = this.mode === 'side' ? pane + PANE_GAP : Math.round(width * this.mix);
      this.#paint(ctx, expected, 0, [0, Math.min(pane, split)]);
      this.#paint(ctx, actual, this.mode === 'side' ? split : 0, [split, width]);
      ctx.fillStyle = '#7cc0ff';
      if (this.mode === 'swipe') ctx.fillRect(split - 1, 0, 2, this.canvas.clientHeight);
      this.#label(ctx, 'expected', 0);
      this.#label(ctx, 'actual', split);
    }
  }

  #look(camera) {
    this.#camera = camera;
    this.draw();
  }

  #paneWidth() {
    const split = this.mode === 'side' && this.#images.expected;
    return split ? Math.floor((this.canvas.clientWidth - PANE_GAP) / 2) : this.canvas.clientWidth;
  }

  #view() {
    if (this.#camera) return this.#camera;
    const largest = (side) => Math.max(this.#images.actual?.[side] ?? 1, this.#images.expected?.[side] ?? 1);
    const [width, height] = [largest('width'), largest('height')];
    const zoom = Math.min(this.#paneWidth() / width, this.canvas.clientHeight / height, 32);
    return { zoom: zoom >= 1 ? Math.floor(zoom) : zoom, x: width / 2, y: height / 2 };
  }

  /** Where the picture's top left corner falls in a pane. */
  #origin() {
    const { zoom, x, y } = this.#view();
    return [Math.round(this.#paneWidth() / 2 - x * zoom), Math.round(this.canvas.clientHeight / 2 - y * zoom)];
  }

  #pointAt({ offsetX, offsetY }) {
    const [[left, top], { zoom }] = [this.#origin(), this.#view()];
    return [((offsetX % (this.#paneWidth() + PANE_GAP)) - left) / zoom, (offsetY - top) / zoom];
  }

  /** Draws `image` in the pane that starts at `offset`, between two columns of the canvas. */
  #paint(ctx, image, offset, [from, to], alpha = 1) {
    const [[left, top], { zoom }] = [this.#origin(), this.#view()];
    ctx.save();
    ctx.beginPath();
    ctx.rect(from, 0, to - from, this.canvas.clientHeight);
    ctx.clip();
    ctx.translate(offset + left, top);
    ctx.globalAlpha = alpha;
    ctx.fillStyle = ctx.createPattern(this.#checks, 'repeat');
    ctx.fillRect(0, 0, image.width * zoom, image.height * zoom);
    ctx.imageSmoothingEnabled = zoom < 1;
    ctx.drawImage(image, 0, 0, image.width * zoom, image.height * zoom);
    ctx.globalAlpha = 1;
    const outline = (colour, [x, y, width, height], margin) => {
      ctx.strokeStyle = colour;
      ctx.strokeRect(x * zoom - margin, y * zoom - margin, width * zoom + 2 * margin, height * zoom + 2 * margin);
    };
    const bounds = this.#frame.packed.explanation?.bounds;
    if (bounds) outline('#ff4d6d', bounds, 3.5);
    if (this.picked) ['#fff', '#000'].forEach((colour, ring) => outline(colour, [...this.picked, 1, 1], 0.5 + ring));
    ctx.restore();
  }

  #label(ctx, text, x) {
    ctx.font = '12px system-ui, sans-serif';
    ctx.fillStyle = '#000b';
    ctx.fillRect(x + 6, 6, ctx.measureText(text).width + 12, 20);
    ctx.fillStyle = '#fff';
    ctx.fillText(text, x + 12, 20);
  }
}
