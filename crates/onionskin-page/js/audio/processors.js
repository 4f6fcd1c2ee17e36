// The inside of an audio worklet: its globals, and the blocks that its processors are given.
import { expose, exposeClasses, mixin, window } from '../core/host.js';
import { creator } from '../core/realm.js';
import { invoke } from '../core/tasks.js';
import { unpack } from '../workers/clone.js';
import { portAt } from '../workers/messages.js';

/**
 * @typedef {object} Processor
 * @property {(input: number, count: number) => Float32Array[]} channels At least `count`, to add the next block's samples to.
 * @property {(frame: number, parameter: (name: string) => number | undefined) => boolean} process False once it is over.
 * @property {boolean} hasFailed
 */

/** @type {Map<string, Function>} */
const classes = new Map();
let currentFrame = 0;
/** @type {import('../workers/messages.js').End} Of the processor that is being made. */
let nextEnd;

class AudioWorkletProcessor {
  port = portAt(nextEnd);
}

/**
 * @param {string} name
 * @param {import('../workers/messages.js').End} end
 * @param {object} packed The node's options.
 * @param {number} length The samples in a block.
 * @returns {Processor | undefined} Nothing if making it threw.
 */
export function createProcessor(name, end, packed, length) {
  const [Class, options] = [classes.get(name), unpack(packed).data];
  nextEnd = end;
  const processor = invoke(() => {
    if (!Class) throw new DOMException(`no processor is registered as ${name}`, 'InvalidStateError');
    return new Class(options);
  });
  if (!processor) return undefined;
  const list = (count, make) => Array.from({ length: count }, make);
  const outputs = list(options.numberOfOutputs, (_, i) => list(options.outputChannelCount?.[i] ?? 1, () => new Float32Array(length)));
  const descriptors = [...(Class.parameterDescriptors ?? [])];
  let inputs = list(options.numberOfInputs, () => []);
  return {
    hasFailed: false,

    channels(input, count) {
      while (inputs[input].length < count) inputs[input].push(new Float32Array(length));
      return inputs[input];
    },

    process(frame, parameter) {
      currentFrame = frame;
      const valueOf = ({ name: key, defaultValue = 0 }) => [key, Float32Array.of(parameter(key) ?? options.parameterData?.[key] ?? defaultValue)];
      const given = inputs;
      inputs = given.map(() => []);
      for (const channel of outputs.flat()) channel.fill(0);
      const goesOn = invoke(() => Boolean(processor.process(given, outputs, Object.fromEntries(descriptors.map(valueOf)))));
      this.hasFailed = goesOn === undefined;
      return goesOn || (!this.hasFailed && given.some((channels) => channels.length > 0));
    },
  };
}

if (creator.sampleRate) {
  exposeClasses({ AudioWorkletProcessor });
  expose({ sampleRate: creator.sampleRate, registerProcessor: (name, Class) => void classes.set(`${name}`, Class) });
  mixin({ get currentFrame() { return currentFrame; }, get currentTime() { return currentFrame / creator.sampleRate; } }, window);
}
