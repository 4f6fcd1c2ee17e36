// Which failure, frame and pixel are in view, and the buttons and keys that change that.
import { paintersAt, pixelAt, readFailures, unpackFrame } from './data.js';
import { byId, describeFailure, describeFrame, describePixel, listCalls, listFailures } from './panels.js';
import { Timeline } from './timeline.js';
import { Viewer } from './viewer.js';

const MODES = ['side', 'swipe', 'onion', 'diff'];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const failures = readFailures();
/**
 * `frame` trails `index` while pictures are being unpacked; `playing` is replaced on each start. `pinned` says that
 * the user chose the pixel, which otherwise is each frame's worst.
 */
const state = { failure: 0, index: 0, frame: null, playing: null, hovered: null, pinned: false };

const viewer = new Viewer(byId('view'), {
  hover: (pixel) => {
    const { actual, expected } = state.frame ?? {};
    state.hovered = pixel && (pixelAt(actual, pixel) || pixelAt(expected, pixel)) ? pixel : null;
    explainPixel();
  },
  pick,
  drawn: (zoom) => {
    byId('zoom').textContent = `${Math.round(zoom * 100)}%`;
    byId('mix').valueAsNumber = Math.round(viewer.mix * 100);
    byId('follow').ariaPressed = String(viewer.following);
  },
});
const timeline = new Timeline(byId('timeline'), (index) => index !== state.index && seek(index));

/** @param {number} place */
async function chooseFailure(place) {
  const failure = failures[place];
  if (!failure) return;
  setPlaying(false);
  state.failure = place;
  describeFailure(failure, place);
  const index = Math.max(0, failure.frames.findIndex(({ frame }) => frame === failure.first));
  [viewer.picked, state.pinned] = [null, false];
  await seek(index);
}

/** @param {number} wanted A place among the carried frames. */
async function seek(wanted) {
  const failure = failures[state.failure];
  const index = (state.index = Math.max(0, Math.min(wanted, failure.frames.length - 1)));
  timeline.show(failure, index);
  const frame = failure.frames.length ? await unpackFrame(failure, index) : null;
  if (failure !== failures[state.failure] || index !== state.index) return;
  state.frame = frame;
  if (!state.pinned) viewer.picked = frame?.packed.explanation?.worst ?? viewer.picked;
  byId('back').disabled = index === 0;
  byId('next').disabled = index >= failure.frames.length - 1;
  viewer.show(failure, frame);
  describeFrame(frame, { mark, visit });
  await explainPixel();
}

/** @param {number[]} pixel */
function pick(pixel) {
  [viewer.picked, state.hovered, state.pinned] = [pixel, null, true];
  viewer.draw();
  explainPixel();
}

/** Shows the values and the calls of one pixel, together: the one under the pointer, or else the chosen one. */
async function explainPixel() {
  const inView = () => state.hovered ?? viewer.picked;
  const [{ frame }, pixel] = [state, inView()];
  const calls = frame && pixel && !state.playing ? await paintersAt(frame, pixel) : [];
  if (frame !== state.frame || pixel !== inView()) return;
  describePixel(frame, pixel, failures[state.failure].labels);
  listCalls('painters', calls);
}

/** @param {?import('./data.js').Finding} finding */
function mark(finding) {
  viewer.marked = finding;
  viewer.draw();
}

/** @param {import('./data.js').Finding} finding */
function visit({ before, after }) {
  const boxes = [before, after].filter(Boolean);
  if (!boxes.length) return locate();
  const [left, top] = [0, 1].map((axis) => Math.min(...boxes.map((box) => box[axis])));
  const [right, bottom] = [0, 1].map((axis) => Math.max(...boxes.map((box) => box[axis] + box[axis + 2])));
  viewer.zoomTo([left, top, right - left, bottom - top]);
}

/** @param {boolean} on */
async function setPlaying(on) {
  const turn = (state.playing = on ? {} : null);
  byId('play').textContent = on ? 'Pause' : 'Play';
  if (!on) return explainPixel();
  const { frames, fps } = failures[state.failure];
  while (state.playing === turn && frames.length) {
    const pause = new Promise((resolve) => setTimeout(resolve, 1000 / fps));
    await Promise.all([seek((state.index + 1) % frames.length), pause]);
  }
}

/** @param {string} mode */
function setMode(mode) {
  viewer.mode = mode;
  for (const button of byId('modes').children) button.ariaPressed = String(button.dataset.mode === mode);
  byId('mix').hidden = mode !== 'swipe' && mode !== 'onion';
  viewer.draw();
}

function locate() {
  const explanation = state.frame?.packed.explanation;
  if (!explanation) return;
  [viewer.picked, viewer.following, state.hovered, state.pinned] = [explanation.worst, true, null, false];
  viewer.zoomTo(explanation.bounds);
  explainPixel();
}

function toggleFollowing() {
  viewer.following = !viewer.following;
  viewer.follow();
}

/** @param {number} index */
function step(index) {
  setPlaying(false);
  seek(index);
}

async function copyCommand() {
  getSelection().selectAllChildren(byId('command'));
  const copied = await navigator.clipboard?.writeText(byId('command').textContent).then(() => true, () => false);
  byId('copy').textContent = copied ? 'Copied' : 'Selected';
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ' ': () => setPlaying(!state.playing),
  ArrowLeft: () => step(state.index - 1),
  ArrowRight: () => step(state.index + 1),
  Home: () => step(0),
  End: () => step(Infinity),
  ArrowUp: () => chooseFailure(state.failure - 1),
  ArrowDown: () => chooseFailure(state.failure + 1),
  '[': () => viewer.setMix(viewer.mix - 0.05),
  ']': () => viewer.setMix(viewer.mix + 0.05),
  '+': () => viewer.zoomBy(1),
  '=': () => viewer.zoomBy(1),
  '-': () => viewer.zoomBy(-1),
  0: () => viewer.fit(),
  d: locate,
  f: toggleFollowing,
  c: copyCommand,
  ...Object.fromEntries(MODES.map((mode, index) => [index + 1, () => setMode(mode)])),
};

/** @type {Record<string, string>} The key that each button stands for. */
const BUTTONS = {
  play: ' ', back: 'ArrowLeft', next: 'ArrowRight', 'zoom-in': '+', 'zoom-out': '-', zoom: '0', locate: 'd', follow: 'f', copy: 'c',
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, target } = event;
  const isTheControlsOwn = target.matches('button') ? key === ' ' : target.matches('input') && key in ARROWS;
  const move = event.shiftKey && ARROWS[key];
  const movePixel = () => pick((viewer.picked ?? [0, 0]).map((at, axis) => at + move[axis]));
  const action = move ? movePixel : KEYS[key] ?? KEYS[key.toLowerCase()];
  if (!action || isTheControlsOwn || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
}

listFailures(failures, chooseFailure);
if (failures.length) {
  document.onkeydown = onKey;
  for (const [id, key] of Object.entries(BUTTONS)) byId(id).onclick = KEYS[key];
  for (const button of byId('modes').children) button.onclick = () => setMode(button.dataset.mode);
  byId('mix').oninput = () => viewer.setMix(byId('mix').valueAsNumber / 100);
  setMode('side');
  chooseFailure(0);
} else {
  document.body.className = 'no-frames';
  byId('name').textContent = 'All pass';
  byId('headline').textContent = 'Every golden that was listed here has passed since.';
  byId('accept').hidden = true;
}
