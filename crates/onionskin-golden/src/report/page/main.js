// Which failure, frame and pixel are in view, and the buttons and keys that change that.
import { paintersAt, readFailures, unpackFrame } from './data.js';
import { byId, describeFailure, describeFrame, describePixel, listCalls, listFailures } from './panels.js';
import { Timeline } from './timeline.js';
import { Viewer } from './viewer.js';

const MODES = ['side', 'swipe', 'onion', 'diff'];
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const failures = readFailures();
/** `frame` trails `index` while pictures are being unpacked; `playing` is replaced on each start. */
const state = { failure: 0, index: 0, frame: null, playing: null };

const viewer = new Viewer(byId('view'), {
  hover: (pixel) => describePixel(state.frame, pixel ?? viewer.picked),
  pick,
  zoom: (zoom) => (byId('zoom').textContent = `${Math.round(zoom * 100)}%`),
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
  viewer.picked = failure.frames[index]?.explanation?.worst ?? null;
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
  viewer.show(failure, frame);
  describeFrame(frame);
  await explainPicked();
}

/** @param {number[]} pixel */
function pick(pixel) {
  viewer.picked = pixel;
  viewer.draw();
  explainPicked();
}

async function explainPicked() {
  const [{ frame }, { picked }] = [state, viewer];
  describePixel(frame, picked);
  const calls = frame && picked && !state.playing ? await paintersAt(frame, picked) : [];
  if (frame === state.frame && picked === viewer.picked) listCalls('painters', calls);
}

/** @param {boolean} on */
async function setPlaying(on) {
  const turn = (state.playing = on ? {} : null);
  byId('play').textContent = on ? 'Pause' : 'Play';
  if (!on) return explainPicked();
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

/** @param {number} change In percent. */
function nudgeMix(change) {
  byId('mix').valueAsNumber += change;
  viewer.mix = byId('mix').valueAsNumber / 100;
  viewer.draw();
}

function locate() {
  const explanation = state.frame?.packed.explanation;
  if (!explanation) return;
  viewer.zoomTo(explanation.bounds);
  pick(explanation.worst);
}

async function copyCommand() {
  getSelection().selectAllChildren(byId('command'));
  const copied = await navigator.clipboard?.writeText(byId('command').textContent).then(() => true, () => false);
  byId('copy').textContent = copied ? 'Copied' : 'Selected';
}

/** @type {Record<string, () => unknown>} */
const KEYS = {
  ' ': () => setPlaying(!state.playing),
  ArrowLeft: () => seek(state.index - 1),
  ArrowRight: () => seek(state.index + 1),
  Home: () => seek(0),
  End: () => seek(Infinity),
  ArrowUp: () => chooseFailure(state.failure - 1),
  ArrowDown: () => chooseFailure(state.failure + 1),
  '[': () => nudgeMix(-5),
  ']': () => nudgeMix(5),
  '+': () => viewer.zoomBy(1),
  '=': () => viewer.zoomBy(1),
  '-': () => viewer.zoomBy(-1),
  0: () => viewer.fit(),
  d: locate,
  c: copyCommand,
  ...Object.fromEntries(MODES.map((mode, index) => [index + 1, () => setMode(mode)])),
};

document.onkeydown = (event) => {
  const step = event.shiftKey && ARROWS[event.key];
  const movePixel = () => pick((viewer.picked ?? [0, 0]).map((at, axis) => at + step[axis]));
  const action = step ? movePixel : KEYS[event.key] ?? KEYS[event.key.toLowerCase()];
  if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
};
for (const [id, key] of Object.entries({ play: ' ', 'zoom-in': '+', 'zoom-out': '-', zoom: '0', locate: 'd', copy: 'c' })) {
  byId(id).onclick = KEYS[key];
}
for (const button of byId('modes').children) button.onclick = () => setMode(button.dataset.mode);
byId('mix').oninput = () => nudgeMix(0);

listFailures(failures, chooseFailure);
setMode('side');
chooseFailure(0);
