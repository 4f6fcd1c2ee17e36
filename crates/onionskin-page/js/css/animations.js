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

/** @typedef {[delay: number, duration: number, iterations: number]} Timing */
/** @typedef {[id: number, name: string, isTransition: boolean, since: number, timing: Timing, start: number, pausedAt: ?number]} Motion */
/** @typedef {{animation: Animation, follow: (motion: Motion) => void}} Announcer */

/** @type {Map<string, Announcer>} The animations and transitions of the style sheets. */
let declared = new Map();
/** @type {Set<Animation>} Those that scripts have started, while they run. */
const started = new Set();
let isHeard = false;
let seen = -1;

class Animation extends EventTarget {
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
    this.#renew();
  }

  get #end() { return this.effect.getComputedTiming().endTime; }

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

/**
 * Sends an element the events of a CSS animation or transition.
 * @param {Motion} motion
 * @returns {Announcer} Whose `follow` sets it going, and takes each later change of its timing.
 */
function announce([id, name, isTransition]) {
  const LONGEST_FRAME = 100;
  const [target, kind] = [wrap(id), isTransition ? 'transition' : 'animation'];
  const [Kind, member] = isTransition ? [TransitionEvent, 'propertyName'] : [AnimationEvent, 'animationName'];
  const animation = Object.assign(new Animation(effectOf(target, {}, false)), { [member]: name });
  const send = (phase, passes) => {
    const elapsedTime = (passes * animation.effect.getTiming().duration) / 1000;
    if (target.isConnected) fire(target, kind + phase, { bubbles: true, [member]: name, elapsedTime }, Kind);
  };
  animation.addEventListener('finish', () => send('end', animation.effect.getTiming().iterations));
  animation.addEventListener('cancel', () => send('cancel', 0));
  let [followed, latestPass] = [{ key: '' }, -1];

  /** @param {Motion} motion */
  function follow([, , , , [delay, duration, iterations], start, pausedAt]) {
    const plan = { key: `${delay} ${duration} ${iterations} ${start} ${pausedAt}` };
    if (plan.key === followed.key) return;
    const [isNew, elapsed] = [!followed.key, (pausedAt ?? host.now()) - start];
    followed = plan;
    animation.effect = effectOf(target, { delay, duration, iterations }, false);
    const overdue = elapsed - animation.effect.getComputedTiming().endTime;
    const wasOver = !isNew && /finished|idle/.test(animation.playState);
    // One that ended before anything listened is not news.
    if (isNew ? overdue > LONGEST_FRAME : wasOver && overdue >= 0) return;
    if (wasOver) latestPass = -1;
    const passAt = (time) => Math.max(-1, Math.floor((time - delay) / duration) || 0);
    const sendPass = (pass) => {
      const due = start + delay + pass * duration;
      if (due > (pausedAt ?? Infinity) || (latestPass >= 0 && (pass >= iterations || duration < 1))) return;
      setTimer(() => {
        if (followed !== plan || animation.playState === 'idle') return;
        send(latestPass < 0 ? 'start' : 'iteration', pass);
        latestPass = pass;
        sendPass(pass + 1);
      }, due - host.now());
    };
    if (isNew && isTransition) send('run', 0);
    if (isNew && duration > 0) latestPass = passAt(elapsed - LONGEST_FRAME);
    const current = isNew || duration === 0 ? latestPass : passAt(elapsed);
    sendPass(current === latestPass ? current + 1 : Math.max(0, current));
    animation[(pausedAt ?? null) === null ? 'play' : 'pause']();
    animation.currentTime = elapsed;
  }
  return { animation, follow };
}

function followSheets() {
  if (seen === version) return;
  seen = version;
  syncStyles();
  const [old, motions] = [declared, host.motions()];
  const keyOf = ([id, name, , since]) => `${id} ${name} ${since}`;
  // Listeners may remove nodes, so each is held before any is told.
  const current = new Map(motions.map((motion) => [keyOf(motion), old.get(keyOf(motion)) ?? announce(motion)]));
  declared = current;
  for (const [key, motion] of new Map(motions.map((motion) => [keyOf(motion), motion]))) current.get(key).follow(motion);
  for (const [key, { animation }] of old) if (!current.has(key)) animation.cancel();
}

/** Starts the wait for each animation that the page has set off since this was last called. */
export function startAnimations() {
  if (isHeard) followSheets();
}

/** @returns {Animation[]} */
function running() {
  followSheets();
  return [...[...declared.values()].map(({ animation }) => animation), ...started].filter(({ playState }) => playState === 'running' || playState === 'paused');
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
