// Animations of elements keep time, since games wait for them to end. No value is interpolated, and a
// page that reads one that is on its way is told so.
import { setTimer } from '../core/clock.js';
import { exposeClasses, host, mixin } from '../core/host.js';
import { later } from '../core/tasks.js';
import { Document } from '../dom/document.js';
import { Element } from '../dom/element.js';
import { AnimationEvent, TransitionEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire, whenListening } from '../dom/events.js';
import { version, wrap } from '../dom/tree.js';
import { syncStyles } from './sheets.js';
import { scripted } from './values.js';

/** @type {Map<string, Animation>} The animations and transitions of the style sheets. */
let declared = new Map();
/** @type {Set<Animation>} Those that scripts have started, while they run. */
const started = new Set();
let isHeard = false;
let seen = -1;

class Animation extends EventTarget {
  #end;
  #finished;
  /** Stands for the wait under way. */
  #wait;
  #since = 0;
  /** @type {number | null} The time at which it stands, while it does. */
  #held = null;
  id = '';
  playState = 'idle';
  playbackRate = 1;
  pending = false;

  /** @param {{target: Element, getComputedTiming: () => {endTime: number}}} effect */
  constructor(effect) {
    super();
    this.effect = effect;
    this.#end = effect.getComputedTiming().endTime;
    this.#renew();
  }

  #renew() {
    this.#finished = Promise.withResolvers();
    this.#finished.promise.catch(() => {});
  }

  /** @param {string} state @param {number | null} time */
  #enter(state, time) {
    const wait = (this.#wait = {});
    [this.playState, this.#since, this.#held] = [state, host.now() - time, state === 'running' ? null : time];
    if (state === 'running' && this.#end < Infinity) setTimer(() => this.#wait === wait && this.finish(), Math.ceil(this.#end - time));
    if (!this.effect.moves) return;
    started[state === 'idle' || (state === 'finished' && !this.effect.fills) ? 'delete' : 'add'](this);
    scripted[[...started].some(({ effect }) => effect.target === this.effect.target) ? 'add' : 'delete'](this.effect.target);
  }

  get finished() { return this.#finished.promise; }
  get ready() { return Promise.resolve(this); }
  get startTime() { return this.playState === 'running' ? this.#since : null; }
  get currentTime() { return this.playState === 'running' ? host.now() - this.#since : this.#held; }
  set currentTime(time) { this.#enter(this.playState === 'paused' ? 'paused' : 'running', Number(time)); }
  persist() {}
  pause() { this.#enter('paused', this.currentTime ?? 0); }

  play() {
    if (this.playState === 'finished') this.#renew();
    this.#enter('running', this.playState === 'finished' ? 0 : this.currentTime ?? 0);
  }

  finish() {
    if (this.playState === 'finished') return;
    this.#enter('finished', this.#end);
    this.#finished.resolve(this);
    fire(this, 'finish');
  }

  cancel() {
    const wasActive = this.playState === 'running' || this.playState === 'paused';
    this.#enter('idle', null);
    if (!wasActive) return;
    this.#finished.reject(new DOMException('the animation was cancelled', 'AbortError'));
    this.#renew();
    fire(this, 'cancel');
  }
}

/** @param {Element} target @param {KeyframeEffectOptions} timing @param {boolean} moves Whether a script's keyframes stand in for its style. */
function effectOf(target, timing, moves) {
  const { delay = 0, endDelay = 0, duration = 0, iterations = 1, fill = 'auto' } = timing;
  const endTime = Math.max(0, delay + ((Number(duration) || 0) * iterations || 0) + endDelay);
  return { target, moves, fills: /forwards|both/.test(fill), getTiming: () => ({ ...timing }), getComputedTiming: () => ({ ...timing, endTime }) };
}

/** @returns {Animation} One that sends an element the events of a CSS animation or transition. */
function announce([id, name, isTransition, since, delay, duration, iterations]) {
  const [target, kind, elapsed] = [wrap(id), isTransition ? 'transition' : 'animation', host.now() - since];
  const [Kind, member] = isTransition ? [TransitionEvent, 'propertyName'] : [AnimationEvent, 'animationName'];
  const animation = Object.assign(new Animation(effectOf(target, { delay, duration, iterations }, false)), { [member]: name });
  const send = (phase, passes) => target.isConnected && fire(target, kind + phase, { bubbles: true, [member]: name, elapsedTime: (passes * duration) / 1000 }, Kind);
  const sendPass = (pass) => setTimer(() => {
    if (animation.playState === 'idle') return;
    send(pass ? 'iteration' : 'start', pass);
    if (pass + 1 < iterations && duration >= 1) sendPass(pass + 1);
  }, since + delay + pass * duration - host.now());
  // One that ended before anything listened is not news.
  const LONGEST_FRAME = 100;
  if (elapsed > delay + duration * iterations + LONGEST_FRAME) return animation;
  if (isTransition) send('run', 0);
  sendPass(Math.max(0, Math.floor((elapsed - delay - LONGEST_FRAME) / duration + 1) || 0));
  animation.addEventListener('finish', () => send('end', iterations));
  animation.addEventListener('cancel', () => send('cancel', 0));
  animation.currentTime = elapsed;
  return animation;
}

function followSheets() {
  if (seen === version) return;
  seen = version;
  syncStyles();
  const [old, motions] = [declared, host.motions()];
  // Listeners may remove nodes, so each is held before any is told.
  const targets = motions.map(([id]) => wrap(id));
  const keyOf = ([id, name, , since]) => `${id} ${name} ${since}`;
  declared = new Map(motions.map((motion, index) => [keyOf(motion), old.get(keyOf(motion)) ?? (targets[index] && announce(motion))]));
  for (const [key, animation] of old) if (!declared.has(key)) animation.cancel();
}

/** Starts the wait for each animation that the page has set off since this was last called. */
export function startAnimations() {
  if (isHeard) followSheets();
}

/** @returns {Animation[]} */
function running() {
  followSheets();
  return [...declared.values(), ...started].filter(({ playState }) => playState === 'running' || playState === 'paused');
}

for (const type of 'animationstart animationiteration animationend webkitAnimationEnd transitionrun transitionstart transitionend webkitTransitionEnd'.split(' ')) {
  whenListening.set(type, () => { isHeard = true; });
}

mixin({
  animate(keyframes, options) {
    const animation = new Animation(effectOf(this, typeof options === 'object' ? options : { duration: options }, true));
    animation.play();
    return animation;
  },
  getAnimations(options) { return running().filter(({ effect: { target } }) => target === this || (options?.subtree && this.contains(target))); },
}, Element.prototype);
mixin({
  getAnimations: running,

  startViewTransition(options) {
    const CROSS_FADE = 250;
    const done = later(() => (options?.update ?? options)?.());
    const finished = done.then(() => new Promise((resolve) => { setTimer(resolve, CROSS_FADE); }));
    return { updateCallbackDone: done, ready: done, finished, skipTransition() {} };
  },
}, Document.prototype);
defineHandlers('finish cancel remove', Animation.prototype);
exposeClasses({ Animation });
