// Plays a program that calls `onionskin::window::play`, built for wasm32-unknown-unknown, on a canvas.

/**
 * @typedef {object} Player
 * @property {number} frames How many have been made.
 * @property {boolean} running False while paused.
 * @property {string} script What has been played, as an input script.
 */

/** Keys that are left to the browser, besides those pressed with Control, Alt or Meta. */
const BROWSER_KEYS = ['Tab', 'F5', 'F11', 'F12'];
const BUTTONS = ['', ' middle', ' right'];

/**
 * Starts playing. It rejects if the scene cannot start; a later error is thrown from a frame.
 * @param {HTMLCanvasElement} canvas Takes the size of the scene, and the keyboard while it has the focus.
 * @param {string | URL} url The `.wasm` file.
 * @returns {Promise<Player>}
 */
export async function play(canvas, url) {
  const context = canvas.getContext('2d');
  const player = { frames: 0, running: true, script: '' };
  let failure;
  const listeners = [(lines) => player.script += lines, console.warn, (text) => failure = new Error(text)];
  const onionskin = {
    show(pixels, width, height, frames) {
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const bytes = new Uint8ClampedArray(wasm.memory.buffer, pixels >>> 0, width * height * 4);
      context.putImageData(new ImageData(bytes, width), 0, 0);
      player.frames = frames;
    },
    say: (kind, text, length) => listeners[kind](new TextDecoder().decode(new Uint8Array(wasm.memory.buffer, text >>> 0, length))),
  };
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${response.url}: ${response.status} ${response.statusText}`);
  const wasm = (await WebAssembly.instantiate(await response.arrayBuffer(), { onionskin })).instance.exports;

  /** @type {(work: () => void) => void} A panic says what it was, and then traps. */
  const checked = (work) => {
    try {
      work();
    } catch (trap) {
      failure ??= trap;
    }
    if (failure) throw failure;
  };
  checked(() => wasm.main(0, 0));
  listen(canvas, (event) => {
    if (failure) return;
    const line = new TextEncoder().encode(`0 ${event}`), at = wasm.onionskin_line(line.length) >>> 0;
    new Uint8Array(wasm.memory.buffer).set(line, at);
    wasm.onionskin_send();
  });
  canvas.addEventListener('blur', () => failure ?? wasm.onionskin_release_keys());
  requestAnimationFrame(function frame(now) {
    checked(() => player.running = Boolean(wasm.onionskin_advance(now)));
    requestAnimationFrame(frame);
  });
  return player;
}

/**
 * Sends what is done to `canvas`, in the words of an input script.
 * @param {HTMLCanvasElement} canvas
 * @param {(event: string) => void} send
 */
function listen(canvas, send) {
  /** @type {(event: MouseEvent) => string} */
  const position = ({ offsetX, offsetY }) =>
    `${Math.floor(offsetX * canvas.width / canvas.clientWidth)} ${Math.floor(offsetY * canvas.height / canvas.clientHeight)}`;
  for (const type of ['keydown', 'keyup']) {
    canvas.addEventListener(type, (event) => {
      if (!(event.ctrlKey || event.altKey || event.metaKey || BROWSER_KEYS.includes(event.code))) event.preventDefault();
      send(`${type} ${event.code}`);
    });
  }
  for (const type of ['mousedown', 'mouseup']) {
    canvas.addEventListener(type, (event) => event.button in BUTTONS && send(`${type} ${position(event)}${BUTTONS[event.button]}`));
  }
  canvas.addEventListener('mousemove', (event) => send(`mousemove ${position(event)}`));
  // So that a button is heard to come up outside the canvas.
  canvas.addEventListener('pointerdown', (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener('wheel', (event) => send(`wheel ${position(event)} ${event.deltaX} ${event.deltaY}`), { passive: true });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault());
  canvas.tabIndex = 0;
  canvas.focus();
}
