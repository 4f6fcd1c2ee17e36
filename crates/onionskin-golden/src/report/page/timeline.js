// The strip that shows which frames differ, and scrubs through those that the report carries.
import { freshContext } from './viewer.js';

export class Timeline {
  #failure = null;
  #index = 0;

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(index: number) => void} seek Hears which of the carried frames is nearest the pointer.
   */
  constructor(canvas, seek) {
    this.canvas = canvas;
    const scrub = (event) => {
      const [start, length] = this.#extent();
      const wanted = start + (event.offsetX / canvas.clientWidth) * length - 0.5;
      const distances = this.#failure.frames.map(({ frame }) => Math.abs(frame - wanted));
      seek(distances.indexOf(Math.min(...distances)));
    };
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      scrub(event);
    };
    canvas.onpointermove = (event) => canvas.hasPointerCapture(event.pointerId) && scrub(event);
    new ResizeObserver(() => this.#failure && this.show(this.#failure, this.#index)).observe(canvas);
  }

  /**
   * @param {import('./data.js').Failure} failure
   * @param {number} index The carried frame in view.
   */
  show(failure, index) {
    this.#failure = failure;
    this.#index = index;
    const ctx = freshContext(this.canvas);
    const [start, length] = this.#extent();
    const scale = this.canvas.clientWidth / length;
    const band = (colour, spans, top, height) => {
      ctx.fillStyle = getComputedStyle(this.canvas).getPropertyValue(colour);
      for (const [first, last] of spans) {
        const left = Math.floor((first - start) * scale);
        ctx.fillRect(left, top, Math.max(2, Math.ceil((last + 1 - start) * scale) - left), height);
      }
    };
    const carried = failure.frames.map(({ frame }) => [frame, frame]);
    band('--same', failure.checked, 5, 18);
    band('--differs', failure.differing, 5, 18);
    band('--accent', carried, 26, 4);
    if (!carried.length) return;
    ctx.fillStyle = '#fff';
    ctx.fillRect(Math.round((carried[index][0] + 0.5 - start) * scale) - 1, 0, 2, 34);
  }

  /** The first frame checked, and how many frames from there to the last. */
  #extent() {
    const { checked } = this.#failure;
    return [checked[0][0], checked.at(-1)[1] + 1 - checked[0][0]];
  }
}
