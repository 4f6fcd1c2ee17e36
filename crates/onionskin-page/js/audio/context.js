// The contexts of Web Audio. They make no sound, but their time follows the clock.
import { exposeClasses, host } from '../core/host.js';
import { flag, warn } from '../core/notices.js';
import { standIn } from '../core/stand-ins.js';
import { invoke, later, queueLoad } from '../core/tasks.js';
import { EventTarget, defineHandlers, fire } from '../dom/events.js';
import { AudioBuffer, WHEN_READ } from './buffer.js';
import './media.js';
import { AudioDestinationNode, AudioListener, NODES, RETIME, SOURCES } from './nodes.js';
import { AudioWorklet } from './worklet.js';

const ENTER = Symbol('enter');

class PeriodicWave {}

class BaseAudioContext extends EventTarget {
  [SOURCES] = new Set();
  #state;
  /** Its time when the clock read `#since`. */
  #time = 0;
  #since = host.now();

  constructor(state, sampleRate) {
    super();
    this.#state = state;
    Object.assign(this, { sampleRate, destination: new AudioDestinationNode(this), listener: new AudioListener(this), audioWorklet: new AudioWorklet() });
  }

  /** @param {AudioContextState} state @param {number} [time] */
  [ENTER](state, time = this.currentTime) {
    if (state === this.#state) return;
    [this.#state, this.#time, this.#since] = [state, time, host.now()];
    for (const source of this[SOURCES]) source[RETIME]();
    queueLoad(() => fire(this, 'statechange'));
  }

  get state() { return this.#state; }
  get currentTime() { return this.#time + (this.#state === 'running' ? (host.now() - this.#since) / 1000 : 0); }
  createBuffer(numberOfChannels, length, sampleRate) { return new AudioBuffer({ numberOfChannels, length, sampleRate }); }
  createBufferSource() { return new NODES.AudioBufferSourceNode(this); }
  createChannelMerger(numberOfInputs) { return new NODES.ChannelMergerNode(this, { numberOfInputs }); }
  createChannelSplitter(count) { return new NODES.ChannelSplitterNode(this, { numberOfOutputs: count, channelCount: count }); }
  createScriptProcessor(size, inputs, outputs) { return new NODES.ScriptProcessorNode(this, { bufferSize: size || undefined, inputs, outputs }); }
  createPeriodicWave() { return new PeriodicWave(); }

  decodeAudioData(bytes, decoded, failed) {
    if (!(bytes instanceof ArrayBuffer)) return Promise.reject(new TypeError('decodeAudioData needs an ArrayBuffer'));
    const [seconds, channels] = (bytes.byteLength > 0 && host.measureSound(bytes)) || [];
    const error = channels ? null : new DOMException('Unable to decode audio data', 'EncodingError');
    const promise = later(() => {
      if (error) throw error;
      const buffer = this.createBuffer(channels, Math.max(1, seconds * this.sampleRate + 1e-6), this.sampleRate);
      buffer[WHEN_READ] = () => flag('sound', 'the samples of a sound are not decoded; they read as silence');
      if (typeof decoded === 'function') invoke(decoded, undefined, [buffer]);
      return buffer;
    });
    if (typeof failed === 'function') promise.catch((reason) => invoke(failed, undefined, [reason]));
    return promise;
  }
}

for (const name of 'Analyser BiquadFilter ConstantSource Convolver Delay DynamicsCompressor Gain IIRFilter Oscillator Panner StereoPanner WaveShaper'.split(' ')) {
  BaseAudioContext.prototype[`create${name}`] = function create() { return new NODES[`${name}Node`](this); };
}

class AudioContext extends BaseAudioContext {
  baseLatency = 0;
  outputLatency = 0;
  sinkId = '';

  constructor(options) {
    super('running', options?.sampleRate ?? 44100);
    // Libraries wait to hear that it has started.
    queueLoad(() => fire(this, 'statechange'));
  }

  async #become(state) {
    if (this.state === 'closed') throw new DOMException('the context has been closed', 'InvalidStateError');
    this[ENTER](state);
  }

  resume() { return this.#become('running'); }
  suspend() { return this.#become('suspended'); }
  close() { return this.#become('closed'); }
  async setSinkId(id) { this.sinkId = id; }
  getOutputTimestamp() { return { contextTime: this.currentTime, performanceTime: host.now() }; }
  createMediaElementSource(mediaElement) { return new NODES.MediaElementAudioSourceNode(this, { mediaElement }); }
  createMediaStreamSource(mediaStream) { return new NODES.MediaStreamAudioSourceNode(this, { mediaStream }); }
  createMediaStreamDestination() { return new NODES.MediaStreamAudioDestinationNode(this); }
}

class OfflineAudioContext extends BaseAudioContext {
  #buffer;

  constructor(numberOfChannels, length, sampleRate) {
    const buffer = new AudioBuffer(typeof numberOfChannels === 'object' ? numberOfChannels : { numberOfChannels, length, sampleRate });
    super('suspended', buffer.sampleRate);
    this.#buffer = buffer;
  }

  get length() { return this.#buffer.length; }

  startRendering() {
    const renderedBuffer = this.#buffer;
    // Games render their effects this way and copy the samples about, which draws nothing.
    renderedBuffer[WHEN_READ] = () => warn('an OfflineAudioContext renders silence');
    return later(() => {
      this[ENTER]('closed', renderedBuffer.duration);
      queueLoad(() => fire(this, 'complete', { renderedBuffer }));
      return renderedBuffer;
    });
  }
}

standIn('sound', OfflineAudioContext.prototype, 'OfflineAudioContext.', 'suspend resume');
defineHandlers('statechange', BaseAudioContext.prototype);
defineHandlers('complete', OfflineAudioContext.prototype);
exposeClasses({ BaseAudioContext, AudioContext, OfflineAudioContext, PeriodicWave });
