// Web Audio, in silence: graphs can be built and started, and the context's time follows the clock.
import { exposeClasses, host, ignoreCalls } from '../core/host.js';
import { invoke, later } from '../core/tasks.js';
import { EventTarget, defineHandlers } from '../dom/events.js';
import { DURATION } from './media.js';

const SAMPLE_RATE = 44100;

class AudioParam {
  constructor(value) { Object.assign(this, { value, defaultValue: value }); }
}
for (const name of ['setValueAtTime', 'linearRampToValueAtTime', 'exponentialRampToValueAtTime', 'setTargetAtTime',
  'setValueCurveAtTime', 'cancelScheduledValues', 'cancelAndHoldAtTime']) {
  AudioParam.prototype[name] = function schedule() { return this; };
}

class AudioBuffer {
  #channels = [];

  constructor({ numberOfChannels = 1, length, sampleRate }) {
    Object.assign(this, { numberOfChannels, length: Math.trunc(length), sampleRate, duration: length / sampleRate });
  }

  getChannelData(channel) { return (this.#channels[channel] ??= new Float32Array(this.length)); }
}
ignoreCalls(AudioBuffer.prototype, 'copyToChannel copyFromChannel');

class AudioNode extends EventTarget {
  constructor(context) {
    super();
    Object.assign(this, { context, numberOfInputs: 1, numberOfOutputs: 1, channelCount: 2, maxChannelCount: 2 });
  }

  connect(destination) { return destination; }
}
ignoreCalls(AudioNode.prototype, 'disconnect start stop setPosition setOrientation setPeriodicWave');
defineHandlers('ended', AudioNode.prototype);

const PLACE = { positionX: 0, positionY: 0, positionZ: 0 };
/** By the name after `create`: the class, and its parameters with their defaults. */
const NODES = {
  Gain: ['GainNode', { gain: 1 }],
  Oscillator: ['OscillatorNode', { frequency: 440, detune: 0 }],
  BufferSource: ['AudioBufferSourceNode', { playbackRate: 1, detune: 0 }],
  ConstantSource: ['ConstantSourceNode', { offset: 1 }],
  BiquadFilter: ['BiquadFilterNode', { frequency: 350, detune: 0, Q: 1, gain: 0 }],
  Delay: ['DelayNode', { delayTime: 0 }],
  StereoPanner: ['StereoPannerNode', { pan: 0 }],
  Panner: ['PannerNode', { ...PLACE, orientationX: 1, orientationY: 0, orientationZ: 0 }],
  DynamicsCompressor: ['DynamicsCompressorNode', { threshold: -24, knee: 30, ratio: 12, attack: 0.003, release: 0.25 }],
  Analyser: ['AnalyserNode', {}],
  Convolver: ['ConvolverNode', {}],
  WaveShaper: ['WaveShaperNode', {}],
  ChannelMerger: ['ChannelMergerNode', {}],
  ChannelSplitter: ['ChannelSplitterNode', {}],
  ScriptProcessor: ['ScriptProcessorNode', {}],
  MediaElementSource: ['MediaElementAudioSourceNode', {}],
  MediaStreamDestination: ['MediaStreamAudioDestinationNode', {}],
};

/** @param {AudioNode} node @param {Record<string, number>} parameters */
function withParameters(node, parameters) {
  for (const [name, value] of Object.entries(parameters)) node[name] = new AudioParam(value);
  return node;
}

class AudioContext extends EventTarget {
  #start = host.now();
  state = 'running';
  sampleRate = SAMPLE_RATE;
  destination = new AudioNode(this);
  listener = withParameters(new AudioNode(this), { ...PLACE, forwardX: 0, forwardY: 0, forwardZ: -1, upX: 0, upY: 1, upZ: 0 });

  get currentTime() { return (host.now() - this.#start) / 1000; }
  async resume() { this.state = 'running'; }
  async suspend() { this.state = 'suspended'; }
  async close() { this.state = 'closed'; }
  createBuffer(numberOfChannels, length, sampleRate) { return new AudioBuffer({ numberOfChannels, length, sampleRate }); }
  createPeriodicWave() { return {}; }

  decodeAudioData(bytes, decoded) {
    return later(() => {
      const buffer = this.createBuffer(2, DURATION * SAMPLE_RATE, SAMPLE_RATE);
      if (decoded) invoke(decoded, undefined, [buffer]);
      return buffer;
    });
  }
}

class OfflineAudioContext extends AudioContext {
  constructor(channels, length, sampleRate) {
    super();
    this.startRendering = () => later(() => this.createBuffer(channels, length, sampleRate));
  }
}

for (const [maker, [name, parameters]] of Object.entries(NODES)) {
  const Node = class extends AudioNode {
    constructor(context) { withParameters(super(context), parameters); }
  };
  if (maker === 'Analyser') {
    Object.assign(Node.prototype, { fftSize: 2048, frequencyBinCount: 1024 });
    ignoreCalls(Node.prototype, 'getByteFrequencyData getFloatFrequencyData getByteTimeDomainData getFloatTimeDomainData');
  }
  AudioContext.prototype[`create${maker}`] = function create() { return new Node(this); };
  exposeClasses({ [name]: Node });
}

exposeClasses({ AudioContext, OfflineAudioContext, AudioNode, AudioParam, AudioBuffer });
