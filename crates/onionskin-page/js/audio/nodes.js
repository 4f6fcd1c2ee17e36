// The nodes of Web Audio. No sample passes between them, except to a worklet, but sources end on time.
import { clearTimer, setTimer } from '../core/clock.js';
import { exposeClasses, ignoreCalls, mixin } from '../core/host.js';
import { lacks, warn } from '../core/notices.js';
import { EventTarget, defineHandlers, fire, isListening } from '../dom/events.js';
import { AudioBuffer, WHEN_READ } from './buffer.js';
import { AudioParam } from './param.js';

/** On a context: the sources that have started and not ended. */
export const SOURCES = Symbol('sources');
/** Called on a source when its end may have moved. */
export const RETIME = Symbol('retime');
/** Called on a node that minds what is connected to it. */
export const FEED = Symbol('feed');
/** Called on a source to add a block of its samples. */
export const SAMPLES = Symbol('samples');

export class AudioNode extends EventTarget {
  /** Each class's attributes and parameters, with their defaults. */
  static attributes = { numberOfInputs: 1, numberOfOutputs: 1, channelCount: 2, channelCountMode: 'max', channelInterpretation: 'speakers' };
  static parameters = {};
  /** @type {Set<AudioNode> | undefined} */
  #fed;

  constructor(context, options) {
    super();
    if (!context?.[SOURCES]) throw new TypeError('a node needs an audio context');
    const { attributes, parameters } = new.target;
    this.context = context;
    for (const name in parameters) {
      this[name] = new AudioParam(context, parameters[name], () => this[RETIME]?.());
      if (options?.[name] !== undefined) this[name].value = options[name];
    }
    for (const name in attributes) this[name] = options?.[name] ?? attributes[name];
  }

  connect(destination, output, input = 0) {
    if (!(destination instanceof AudioNode || destination instanceof AudioParam)) throw new TypeError('connect needs a node or a parameter');
    if (destination[FEED]) {
      if (!(input < destination.numberOfInputs)) throw new DOMException(`the node has no input ${input}`, 'IndexSizeError');
      (this.#fed ??= new Set()).add(destination);
      destination[FEED](this, input);
    }
    return destination instanceof AudioNode ? destination : undefined;
  }

  disconnect(destination) {
    for (const fed of this.#fed ?? []) {
      if ((typeof destination !== 'object' || fed === destination) && this.#fed.delete(fed)) fed[FEED](this);
    }
  }
}

/**
 * @param {Record<string, unknown>} attributes
 * @param {Record<string, number>} [parameters]
 * @param {typeof AudioNode} [Base]
 */
const node = (attributes, parameters = {}, Base = AudioNode) => class extends Base {
  static attributes = { ...Base.attributes, ...attributes };
  static parameters = parameters;
};

const RUNS_OUT = Symbol('runs out');

class AudioScheduledSourceNode extends node({ numberOfInputs: 0 }) {
  #start;
  #stop = Infinity;
  #timer;

  [RETIME]() {
    const { context } = this;
    if (!context[SOURCES].has(this)) return;
    clearTimer(this.#timer);
    const left = Math.min(this.#stop, this[RUNS_OUT]?.(this.#start) ?? Infinity) - context.currentTime;
    if (left > 1e6 || (context.state !== 'running' && left > 0)) return;
    this.#timer = setTimer(() => context[SOURCES].delete(this) && fire(this, 'ended'), Math.ceil(left * 1000 - 1e-6));
  }

  start(when = 0) {
    if (this.#start !== undefined) throw new DOMException('a source can start only once', 'InvalidStateError');
    if (when < 0) throw new RangeError('a time cannot be negative');
    this.#start = Math.max(+when, this.context.currentTime);
    this.context[SOURCES].add(this);
    this[RETIME]();
  }

  stop(when = 0) {
    if (this.#start === undefined) throw new DOMException('the source has not started', 'InvalidStateError');
    if (when < 0) throw new RangeError('a time cannot be negative');
    this.#stop = +when;
    this[RETIME]();
  }
}

class AudioBufferSourceNode extends node({ buffer: null, loop: false, loopStart: 0, loopEnd: 0 }, { playbackRate: 1, detune: 0 }, AudioScheduledSourceNode) {
  #offset;
  #most;
  /** Seconds of the buffer played by the context's time `#since`, and the rate from then on. */
  #played = 0;
  #since = 0;
  #rate = 0;

  start(when = 0, offset = 0, duration = Infinity) {
    if (offset < 0 || duration < 0) throw new RangeError('an offset or a duration cannot be negative');
    [this.#offset, this.#most] = [this.#offset ?? +offset, this.#most ?? +duration];
    super.start(when);
  }

  /** @param {number} start When it begins. @returns {number} When it ends, if nothing changes. */
  [RUNS_OUT](start) {
    const now = Math.max(start, this.context.currentTime);
    this.#played += (now - this.#since) * this.#rate;
    [this.#since, this.#rate] = [now, Math.max(0, this.playbackRate.value) * 2 ** (this.detune.value / 1200)];
    const length = this.buffer?.duration ?? Infinity;
    const left = Math.min(this.#most, this.loop ? Infinity : length - this.#offset) - this.#played;
    return now + (left > 0 ? left / this.#rate : 0);
  }

  /**
   * @param {number} time When the block begins.
   * @param {(count: number) => Float32Array[]} channels
   * @returns {boolean} False if it is playing samples that are not known.
   */
  [SAMPLES](time, channels) {
    const { buffer, context } = this;
    const played = this.#played + (time - this.#since) * this.#rate;
    if (!buffer || played < 0 || !context[SOURCES].has(this)) return true;
    if (buffer[WHEN_READ]) return false;
    const [first, step] = [(this.#offset + played) * buffer.sampleRate, (this.#rate * buffer.sampleRate) / context.sampleRate];
    const [from, to] = this.loop ? [this.loopStart * buffer.sampleRate, this.loopEnd * buffer.sampleRate || buffer.length] : [0, Infinity];
    channels(buffer.numberOfChannels).forEach((block, channel) => {
      const samples = buffer.getChannelData(channel % buffer.numberOfChannels);
      for (let i = 0, at = first; i < block.length; i++, at += step) block[i] += samples[Math.round(at < to ? at : from + ((at - from) % (to - from)))] ?? 0;
    });
    return true;
  }
}

for (const name of ['buffer', 'loop']) {
  const key = Symbol(name);
  Object.defineProperty(AudioBufferSourceNode.prototype, name, {
    configurable: true,
    get() { return this[key]; },
    set(value) {
      this[key] = value;
      this[RETIME]?.();
    },
  });
}

class AnalyserNode extends node({ fftSize: 2048, minDecibels: -100, maxDecibels: -30, smoothingTimeConstant: 0.8 }) {
  get frequencyBinCount() { return this.fftSize / 2; }

  #read(array, silence, count) {
    warn('an analyser reads silence, whatever is playing');
    array.fill(silence, 0, count);
  }

  getByteFrequencyData(array) { this.#read(array, 0, this.frequencyBinCount); }
  getFloatFrequencyData(array) { this.#read(array, -Infinity, this.frequencyBinCount); }
  getByteTimeDomainData(array) { this.#read(array, 128, this.fftSize); }
  getFloatTimeDomainData(array) { this.#read(array, 0, this.fftSize); }
}

/** Asks its script for each block on time while it is connected, since players keep their place there. */
class ScriptProcessorNode extends node({ bufferSize: 2048, inputs: 2, outputs: 2 }) {
  #timer;

  #waitFor(time) {
    const { context, bufferSize: length } = this;
    const block = (channels) => new AudioBuffer({ numberOfChannels: channels || 1, length, sampleRate: context.sampleRate });
    this.#timer = setTimer(() => {
      this.#waitFor(Math.min(time, context.currentTime) + length / context.sampleRate);
      if (context.state !== 'running' || !isListening(this, 'audioprocess')) return;
      fire(this, 'audioprocess', { playbackTime: time, inputBuffer: block(this.inputs), outputBuffer: block(this.outputs) });
    }, Math.ceil((time - context.currentTime) * 1000));
  }

  connect(destination) {
    this.disconnect();
    this.#waitFor(this.context.currentTime + this.bufferSize / this.context.sampleRate);
    return super.connect(destination);
  }

  disconnect() { clearTimer(this.#timer); }
}

const PLACE = { positionX: 0, positionY: 0, positionZ: 0 };

export const AudioDestinationNode = node({ numberOfOutputs: 0, maxChannelCount: 2, channelCountMode: 'explicit' });
export const AudioListener = node({}, { ...PLACE, forwardX: 0, forwardY: 0, forwardZ: -1, upX: 0, upY: 1, upZ: 0 });

/** The nodes that a context makes. */
export const NODES = {
  AnalyserNode,
  AudioBufferSourceNode,
  BiquadFilterNode: node({ type: 'lowpass' }, { frequency: 350, detune: 0, Q: 1, gain: 0 }),
  ChannelMergerNode: node({ numberOfInputs: 6, channelCount: 1, channelCountMode: 'explicit' }),
  ChannelSplitterNode: node({ numberOfOutputs: 6, channelCount: 6, channelCountMode: 'explicit', channelInterpretation: 'discrete' }),
  ConstantSourceNode: node({}, { offset: 1 }, AudioScheduledSourceNode),
  ConvolverNode: node({ buffer: null, normalize: true, channelCountMode: 'clamped-max' }),
  DelayNode: node({}, { delayTime: 0 }),
  DynamicsCompressorNode: node({ reduction: 0, channelCountMode: 'clamped-max' }, { threshold: -24, knee: 30, ratio: 12, attack: 0.003, release: 0.25 }),
  GainNode: node({}, { gain: 1 }),
  IIRFilterNode: node({}),
  MediaElementAudioSourceNode: node({ numberOfInputs: 0, mediaElement: null }),
  MediaStreamAudioDestinationNode: node({ numberOfOutputs: 0 }),
  MediaStreamAudioSourceNode: node({ numberOfInputs: 0, mediaStream: null }),
  OscillatorNode: node({ type: 'sine' }, { frequency: 440, detune: 0 }, AudioScheduledSourceNode),
  PannerNode: node({
    panningModel: 'equalpower', distanceModel: 'inverse', refDistance: 1, maxDistance: 10000, rolloffFactor: 1,
    coneInnerAngle: 360, coneOuterAngle: 360, coneOuterGain: 0, channelCountMode: 'clamped-max',
  }, { ...PLACE, orientationX: 1, orientationY: 0, orientationZ: 0 }),
  ScriptProcessorNode,
  StereoPannerNode: node({ channelCountMode: 'clamped-max' }, { pan: 0 }),
  WaveShaperNode: node({ curve: null, oversample: 'none' }),
};

for (const { prototype } of [AudioListener, NODES.PannerNode]) ignoreCalls(prototype, 'setPosition setOrientation');
ignoreCalls(NODES.OscillatorNode.prototype, 'setPeriodicWave');
mixin({ getFrequencyResponse() { lacks('sound', 'getFrequencyResponse', 'it fills in nothing'); } }, NODES.BiquadFilterNode.prototype, NODES.IIRFilterNode.prototype);
defineHandlers('ended', AudioScheduledSourceNode.prototype);
defineHandlers('audioprocess', ScriptProcessorNode.prototype);
exposeClasses({ AudioNode, AudioScheduledSourceNode, AudioDestinationNode, AudioListener, ...NODES });
