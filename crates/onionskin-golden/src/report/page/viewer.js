// The canvas that shows a frame side by side, swiped, blended or as a diff, with pan and crisp zoom.
import { diffPicture } from './data.js';
import { listenForGestures } from './gestures.js';

const ZOOMS = [1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const PANE_GAP = 6;
/** How near the divider, in pixels, a press takes hold of it. */
const GRIP = 12;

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
  /** @type {?import('./data.js').Finding} The finding whose old and new places are outlined. */
  marked = null;
  /** Whether a view that is zoomed in keeps the difference in sight from frame to frame. */
  following = true;
  /** @type {?{zoom: number, x: number, y: number}} The scale and the point in the middle; null to fit. */
  #camera = null;
  #frame = null;
  #failure = null;
  #images = {};
  #checks = checks();

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {{hover: (pixel: ?number[]) => void, pick: (pixel: number[]) => void, drawn: (zoom: number) => void}} on
   */
  constructor(canvas, on) {
    this.canvas = canvas;
    this.on = on;
    listenForGestures(canvas, {
      hover: (point) => on.hover(point && this.#pointAt(point).map(Math.floor)),
      pick: (point) => on.pick(this.#pointAt(point).map(Math.floor)),
      pan: (dx, dy) => {
        const { zoom, x, y } = this.#view();
        this.following = false;
        this.#look({ zoom, x: x - dx / zoom, y: y - dy / zoom });
      },
      zoom: (factor, point) => this.#zoomAbout(this.#view().zoom * factor, this.#pointAt(point)),
      isOnDivider: ([x]) => this.mode === 'swipe' && Math.abs(x - canvas.clientWidth * this.mix) <= GRIP,
      swipe: ([x]) => this.setMix(x / canvas.clientWidth),
    });
    new ResizeObserver(() => this.draw()).observe(canvas);
  }

  /**
   * @param {import('./data.js').Failure} failure
   * @param {?import('./data.js').Frame} frame
   */
  show(failure, frame) {
    if (failure !== this.#failure) [this.#camera, this.following] = [null, true];
    this.#failure = failure;
    this.#frame = frame;
    this.marked = null;
    this.#images = frame ? { actual: drawable(frame.actual), expected: frame.expected && drawable(frame.expected) } : {};
    this.follow();
  }

  /** Brings the frame's difference into sight, if it is followed: all of it if that fits, or else its worst pixel. */
  follow() {
    const explanation = this.#frame?.packed.explanation;
    if (this.following && this.#camera && explanation) {
      const { zoom, x, y } = this.#camera;
      const reach = [this.#paneWidth(), this.canvas.clientHeight].map((side) => side / zoom / 2);
      const [newX, newY] = [x, y].map((middle, axis) => {
        const fits = explanation.bounds[axis + 2] <= 2 * reach[axis];
        const [start, size] = fits ? [explanation.bounds[axis], explanation.bounds[axis + 2]] : [explanation.worst[axis], 1];
        return start >= middle - reach[axis] && start + size <= middle + reach[axis] ? middle : start + size / 2;
      });
      this.#camera = { zoom, x: newX, y: newY };
    }
    this.draw();
  }

  /** @param {number} mix */
  setMix(mix) {
    this.mix = Math.max(0, Math.min(mix, 1));
    this.draw();
  }

  fit() {
    this.#look(null);
  }

  /** @param {number} direction 1 for in, -1 for out. */
  zoomBy(direction) {
    const { zoom, x, y } = this.#view();
    const next = direction > 0 ? ZOOMS.find((z) => z > zoom) : ZOOMS.findLast((z) => z < zoom);
    this.#zoomAbout(next ?? zoom, this.following && this.picked ? this.picked : [x, y]);
  }

  /** @param {number[]} bounds The left, top, width and height to fill the view with. */
  zoomTo([left, top, width, height]) {
    const most = Math.min(this.#paneWidth() / (width + 8), this.canvas.clientHeight / (height + 8), 24);
    this.#look({ zoom: most < 1 ? most : ZOOMS.findLast((z) => z <= most), x: left + width / 2, y: top + height / 2 });
  }

  draw() {
    const ctx = freshContext(this.canvas);
    const { actual, expected } = this.#images;
    const [width, pane] = [this.canvas.clientWidth, this.#paneWidth()];
    this.on.drawn(this.#view().zoom);
    if (!actual) return;
    const { labels } = this.#failure;
    if (!expected) {
      this.#paint(ctx, actual, 0, [0, width]);
      this.#label(ctx, `${labels.actual} (no ${labels.expected} picture is stored)`, 0);
    } else if (this.mode === 'diff') {
      this.#images.diff ??= drawable(diffPicture(this.#frame, this.#failure));
      this.#paint(ctx, this.#images.diff, 0, [0, width]);
      this.#label(ctx, 'differing pixels in red', 0);
    } else if (this.mode === 'onion') {
      this.#paint(ctx, this.#blend(), 0, [0, width]);
      this.#label(ctx, `${Math.round(this.mix * 100)}% ${labels.actual} over ${labels.expected}`, 0);
    } else {
      const split = this.mode === 'side' ? pane + PANE_GAP : Math.round(width * this.mix);
      this.#paint(ctx, expected, 0, [0, Math.min(pane, split)]);
      this.#paint(ctx, actual, this.mode === 'side' ? split : 0, [split, width]);
      if (this.mode === 'swipe') this.#divider(ctx, split);
      this.#label(ctx, labels.expected, 0);
      this.#label(ctx, labels.actual, split);
    }
  }

  /** The two pictures' weighted sum, which is opaque wherever both are. */
  #blend() {
    const { actual, expected } = this.#images;
    const sum = new OffscreenCanvas(...this.#size());
    const ctx = sum.getContext('2d');
    ctx.globalCompositeOperation = 'lighter';
    for (const [image, weight] of [[expected, 1 - this.mix], [actual, this.mix]]) {
      ctx.globalAlpha = weight;
      ctx.drawImage(image, 0, 0);
    }
    return sum;
  }

  #divider(ctx, x) {
    ctx.fillStyle = '#7cc0ff';
    ctx.fillRect(x - 1, 0, 2, this.canvas.clientHeight);
    ctx.beginPath();
    ctx.roundRect(x - 5, this.canvas.clientHeight / 2 - 20, 10, 40, 5);
    ctx.fill();
  }

  /** Zooms so that a point of the picture stays where it is. */
  #zoomAbout(wanted, [ax, ay]) {
    const { zoom: from, x, y } = this.#view();
    const zoom = Math.max(Math.min(ZOOMS[0], from), Math.min(wanted, ZOOMS.at(-1)));
    this.#look({ zoom, x: ax + ((x - ax) * from) / zoom, y: ay + ((y - ay) * from) / zoom });
  }

  #look(camera) {
    this.#camera = camera;
    this.draw();
  }

  #paneWidth() {
    const split = this.mode === 'side' && this.#images.expected;
    return split ? Math.floor((this.canvas.clientWidth - PANE_GAP) / 2) : this.canvas.clientWidth;
  }

  /** The width and height that hold both pictures. */
  #size() {
    return ['width', 'height'].map((side) => Math.max(this.#images.actual?.[side] ?? 1, this.#images.expected?.[side] ?? 1));
  }

  #view() {
    if (this.#camera) return this.#camera;
    const [width, height] = this.#size();
    const zoom = Math.min(this.#paneWidth() / width, this.canvas.clientHeight / height, 32);
    return { zoom: zoom >= 1 ? Math.floor(zoom) : zoom, x: width / 2, y: height / 2 };
  }

  /** Where the picture's top left corner falls in a pane. */
  #origin() {
    const { zoom, x, y } = this.#view();
    return [Math.round(this.#paneWidth() / 2 - x * zoom), Math.round(this.canvas.clientHeight / 2 - y * zoom)];
  }

  #pointAt([offsetX, offsetY]) {
    const [[left, top], { zoom }] = [this.#origin(), this.#view()];
    return [((offsetX % (this.#paneWidth() + PANE_GAP)) - left) / zoom, (offsetY - top) / zoom];
  }

  /** Draws `image` in the pane that starts at `offset`, between two columns of the canvas. */
  #paint(ctx, image, offset, [from, to]) {
    const [[left, top], { zoom }] = [this.#origin(), this.#view()];
    ctx.save();
    ctx.beginPath();
    ctx.rect(from, 0, to - from, this.canvas.clientHeight);
    ctx.clip();
    ctx.translate(offset + left, top);
    ctx.fillStyle = ctx.createPattern(this.#checks, 'repeat');
    ctx.fillRect(0, 0, image.width * zoom, image.height * zoom);
    ctx.imageSmoothingEnabled = zoom < 1;
    ctx.drawImage(image, 0, 0, image.width * zoom, image.height * zoom);
    const outline = (colour, [x, y, width, height], margin) => {
      ctx.strokeStyle = colour;
      ctx.strokeRect(x * zoom - margin, y * zoom - margin, width * zoom + 2 * margin, height * zoom + 2 * margin);
    };
    const bounds = this.#frame.packed.explanation?.bounds;
    if (bounds) outline('#ff4d6d', bounds, 3.5);
    if (this.picked) ['#fff', '#000'].forEach((colour, ring) => outline(colour, [...this.picked, 1, 1], 0.5 + ring));
    ctx.lineWidth = 2;
    if (this.marked?.after) outline('#ffd23f', this.marked.after, 1);
    ctx.setLineDash([4, 3]);
    if (this.marked?.before) outline('#7cc0ff', this.marked.before, 1);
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
