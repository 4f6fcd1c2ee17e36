// `AudioBuffer`. It keeps what a page writes to it; a decoded one has its file's length, and is silent.
import { exposeClasses } from '../core/host.js';

/** On a buffer whose samples are not the real ones: what to tell when they are read. */
export const WHEN_READ = Symbol('when read');

export class AudioBuffer {
  #channels = [];
  #count;
  #length;
  #rate;

  constructor({ numberOfChannels = 1, length, sampleRate }) {
    [this.#count, this.#length, this.#rate] = [numberOfChannels >>> 0, length >>> 0, +sampleRate];
    if (!this.#length || !this.#count || this.#count > 32 || !(this.#rate >= 3000 && this.#rate <= 768000)) {
      throw new DOMException(`a buffer cannot have ${numberOfChannels} channels of ${length} samples at ${sampleRate} Hz`, 'NotSupportedError');
    }
  }

  get numberOfChannels() { return this.#count; }
  get length() { return this.#length; }
  get sampleRate() { return this.#rate; }
  get duration() { return this.#length / this.#rate; }

  #channel(index) {
    if (index >>> 0 >= this.#count) throw new DOMException(`the buffer has no channel ${index}`, 'IndexSizeError');
    return (this.#channels[index >>> 0] ??= new Float32Array(this.#length));
  }

  getChannelData(index) {
    this[WHEN_READ]?.();
    return this.#channel(index);
  }

  copyFromChannel(destination, index, offset = 0) {
    this[WHEN_READ]?.();
    destination.set(this.#channel(index).subarray(offset, offset + destination.length));
  }

  copyToChannel(source, index, offset = 0) {
    const rest = this.#channel(index).subarray(offset);
    rest.set(source.subarray(0, rest.length));
  }
}

exposeClasses({ AudioBuffer });
