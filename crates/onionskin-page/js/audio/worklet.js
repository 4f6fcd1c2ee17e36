// Audio worklets, as the page sees them. A processor can reach a canvas only by its messages, so it
// runs only once the page listens to its port. Players keep their place in a sound that way.
import { setTimer } from '../core/clock.js';
import { exposeClasses, host } from '../core/host.js';
import { loadFailed, warn } from '../core/notices.js';
import { shared } from '../core/realm.js';
import { later, queueLoad } from '../core/tasks.js';
import { defineHandlers, fire } from '../dom/events.js';
import { load } from '../web/resources.js';
import { pack } from '../workers/clone.js';
import { createEnds, portAt } from '../workers/messages.js';
import { AudioNode, FEED, SAMPLES, SOURCES } from './nodes.js';
import { AudioParam } from './param.js';

const BLOCK = 128;
const RUN_EVERY_MS = 10;
const SCOPE = Symbol('scope');

export class AudioWorklet {
  /** @type {import('../web/resources.js').Resource[]} Those that have not run yet. */
  #modules = [];
  #scope;

  addModule(url) {
    const file = load(`${url}`);
    if (file.bytes) this.#modules.push(file);
    else loadFailed(file, host.site(), true);
    return later(() => {
      if (!file.bytes) throw new DOMException(file.message, 'AbortError');
    });
  }

  /** @param {number} sampleRate @returns {object} What `scope.js` exports, once the modules have run there. */
  [SCOPE](sampleRate) {
    for (const { bytes, name, url } of this.#modules.splice(0)) {
      this.#scope ??= host.createWorker({ shared, url, name: '', sampleRate, failed() {} });
      this.#scope.run(host.decodeText(bytes), `${name}:1`, true, url);
    }
    return this.#scope;
  }
}

class AudioWorkletNode extends AudioNode {
  /** @type {Map<AudioNode, number>} What is connected to each input. */
  #feeds = new Map();
  #isConnected = false;
  /** @type {import('./processors.js').Processor | undefined} */
  #processor;
  /** The first sample of the next block; nothing while no timer waits for it. */
  #next;

  constructor(context, name, options = {}) {
    super(context, options);
    const [own, other] = createEnds();
    const { numberOfInputs, numberOfOutputs } = this;
    const given = pack({ ...options, numberOfInputs, numberOfOutputs });
    this.port = portAt(own);
    this.parameters = new (class extends Map {
      get(key) { return super.get(key) ?? this.set(key, new AudioParam(context, options.parameterData?.[key] ?? 0)).get(key); }
    })();
    own.listened = () => queueLoad(() => {
      this.#processor = context.audioWorklet[SCOPE](context.sampleRate)?.createProcessor(`${name}`, other, given, BLOCK);
      this.#wake();
    });
  }

  /** @param {AudioNode} source @param {number} [input] Nothing when it is disconnected. */
  [FEED](source, input) {
    if (input === undefined) this.#feeds.delete(source);
    else this.#feeds.set(source, input);
    this.#wake();
  }

  connect(...args) {
    this.#isConnected = true;
    this.#wake();
    return super.connect(...args);
  }

  disconnect(...args) {
    this.#isConnected = false;
    super.disconnect(...args);
  }

  #wake() {
    if (!this.#processor || this.#next !== undefined) return;
    this.#next = Math.ceil((this.context.currentTime * this.context.sampleRate) / BLOCK) * BLOCK;
    setTimer(() => this.#catchUp(), RUN_EVERY_MS);
  }

  #catchUp() {
    const { context } = this;
    for (; this.#processor && this.#next + BLOCK <= context.currentTime * context.sampleRate; this.#next += BLOCK) this.#runBlock();
    const isFed = [...this.#feeds.keys()].some((source) => !source[SAMPLES] || context[SOURCES].has(source));
    if (this.#processor && context.state !== 'closed' && (this.#isConnected || isFed)) setTimer(() => this.#catchUp(), RUN_EVERY_MS);
    else this.#next = undefined;
  }

  #runBlock() {
    const processor = this.#processor;
    for (const [source, input] of this.#feeds) {
      const channels = (count) => processor.channels(input, count);
      if (source[SAMPLES]?.(this.#next / this.context.sampleRate, channels)) continue;
      warn('an audio worklet hears silence, except straight from a buffer that the page has written');
      channels(source.channelCount);
    }
    if (processor.process(this.#next, (key) => (this.parameters.has(key) ? this.parameters.get(key).value : undefined))) return;
    this.#processor = undefined;
    if (processor.hasFailed) fire(this, 'processorerror');
  }
}

defineHandlers('processorerror', AudioWorkletNode.prototype);
exposeClasses({ AudioWorklet, AudioWorkletNode });
