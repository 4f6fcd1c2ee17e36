// Streams, as loaders and unpackers use them. Readers take whole chunks, and a writer never waits on one.
import { exposeClasses } from '../core/host.js';
import { lacks } from '../core/notices.js';

const CONTROLLER = Symbol('controller');

/** Holds a readable stream's chunks, and asks its source for more. */
class ReadableStreamDefaultController {
  #source;
  #room;
  #chunks = [];
  #reads = [];
  #isBusy = true;
  #isWanted = true;
  #isClosed = false;
  /** @type {{reason: unknown} | undefined} */
  #failure;
  finished = Promise.withResolvers();

  constructor(source, room) {
    [this.#source, this.#room] = [source, room];
    this.finished.promise.catch(() => {});
    this.#await(source.start?.(this));
  }

  #await(work) {
    Promise.resolve(work).then(() => {
      this.#isBusy = false;
      if (this.#isWanted) this.#pull();
    }, (reason) => this.error(reason));
  }

  #pull() {
    this.#isWanted = this.#isBusy;
    if (this.#isBusy || this.#isClosed || (this.#reads.length === 0 && this.desiredSize <= 0)) return;
    this.#isBusy = true;
    this.#await(Promise.try(() => this.#source.pull?.(this)));
  }

  #serve() {
    while (this.#reads.length > 0 && (this.#chunks.length > 0 || this.#isClosed)) {
      const { resolve, reject } = this.#reads.shift();
      if (this.#failure) reject(this.#failure.reason);
      else resolve({ done: this.#chunks.length === 0, value: this.#chunks.shift() });
    }
    if (this.#failure) this.finished.reject(this.#failure.reason);
    else if (this.#isClosed && this.#chunks.length === 0) this.finished.resolve();
    this.#pull();
  }

  get desiredSize() { return this.#room - this.#chunks.length; }

  enqueue(chunk) {
    if (this.#isClosed) throw new TypeError('the stream is closed');
    this.#chunks.push(chunk);
    this.#serve();
  }

  close() {
    this.#isClosed = true;
    this.#serve();
  }

  error(reason) {
    [this.#failure, this.#chunks] = [this.#failure ?? { reason }, []];
    this.close();
  }

  read() {
    const read = Promise.withResolvers();
    this.#reads.push(read);
    this.#serve();
    return read.promise;
  }

  async cancel(reason) {
    this.#chunks = [];
    this.close();
    await this.#source.cancel?.(reason);
  }
}

class ReadableStreamDefaultReader {
  #stream;

  constructor(stream) {
    if (stream.locked) throw new TypeError('the stream is locked');
    this.#stream = Object.assign(stream, { locked: true });
  }

  get closed() { return this.#stream[CONTROLLER].finished.promise; }
  read() { return this.#stream[CONTROLLER].read(); }
  cancel(reason) { return this.#stream[CONTROLLER].cancel(reason); }
  releaseLock() { this.#stream.locked = false; }
}

export class ReadableStream {
  locked = false;

  constructor(source = {}, { highWaterMark = 1 } = {}) { this[CONTROLLER] = new ReadableStreamDefaultController(source, highWaterMark); }
  cancel(reason) { return this[CONTROLLER].cancel(reason); }

  getReader(options) {
    if (options?.mode) lacks('api', 'reading a stream into a buffer', 'whole chunks are read');
    return new ReadableStreamDefaultReader(this);
  }

  async* values() {
    const reader = this.getReader();
    try {
      for (let read = await reader.read(); !read.done; read = await reader.read()) yield read.value;
    } finally {
      reader.releaseLock();
    }
  }

  [Symbol.asyncIterator]() { return this.values(); }

  async pipeTo(writable, options) {
    const writer = writable.getWriter();
    try {
      for await (const chunk of this) await writer.write(chunk);
      if (!options?.preventClose) await writer.close();
    } catch (reason) {
      await writer.abort(reason);
      throw reason;
    } finally {
      writer.releaseLock();
    }
  }

  pipeThrough({ writable, readable }, options) {
    this.pipeTo(writable, options).catch(() => {});
    return readable;
  }

  tee() {
    const branches = [new ReadableStream(), new ReadableStream()];
    const toBoth = (method) => (value) => branches.forEach((branch) => Promise.try(() => branch[CONTROLLER][method](value)).catch(() => {}));
    this.pipeTo(new WritableStream({ write: toBoth('enqueue'), close: toBoth('close'), abort: toBoth('error') })).catch(() => {});
    return branches;
  }
}

class WritableStream {
  locked = false;
  #sink;
  /** Settles when the sink has finished all that it was given. */
  #idle;
  #controller = { error: (reason) => this.#then(() => Promise.reject(reason)).catch(() => {}) };

  constructor(sink = {}) { [this.#sink, this.#idle] = [sink, Promise.resolve(sink.start?.(this.#controller))]; }
  #then(work) { return (this.#idle = this.#idle.then(work).then(() => {})); }
  close() { return this.#then(() => this.#sink.close?.()); }
  async abort(reason) { await this.#sink.abort?.(reason); }

  getWriter() {
    if (this.locked) throw new TypeError('the stream is locked');
    this.locked = true;
    return {
      ready: Promise.resolve(),
      desiredSize: 1,
      write: (chunk) => this.#then(() => this.#sink.write?.(chunk, this.#controller)),
      close: () => this.close(),
      abort: (reason) => this.abort(reason),
      releaseLock: () => { this.locked = false; },
    };
  }
}

export class TransformStream {
  readable = new ReadableStream();

  constructor(transformer = {}) {
    const output = this.readable[CONTROLLER];
    const controller = { enqueue: (chunk) => output.enqueue(chunk), error: (reason) => output.error(reason), terminate: () => output.close() };
    const guarded = (work) => (chunk) => Promise.try(work, chunk).catch((reason) => {
      output.error(reason);
      throw reason;
    });
    this.writable = new WritableStream({
      start: () => transformer.start?.(controller),
      write: guarded((chunk) => (transformer.transform ? transformer.transform(chunk, controller) : output.enqueue(chunk))),
      close: guarded(async () => output.close(await transformer.flush?.(controller))),
      abort: controller.error,
    });
  }
}

/** @param {Uint8Array} bytes @returns {ReadableStream} A copy of them, as one chunk. */
export const streamOf = (bytes) => new ReadableStream({
  start(controller) {
    if (bytes.length > 0) controller.enqueue(bytes.slice());
    controller.close();
  },
});

exposeClasses({ ReadableStream, ReadableStreamDefaultController, ReadableStreamDefaultReader, WritableStream, TransformStream });
