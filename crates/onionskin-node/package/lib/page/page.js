// `openPage`, and the page as a test sees it. The page itself runs in `thread.js`.
import { join } from 'node:path';
import timers from 'node:timers';
import { Worker } from 'node:worker_threads';
import { addon } from '../canvas/world.js';
import { asText, flagsOf, withOptions } from '../flags.js';
import { root } from '../prebuilt.cjs';
import { CHECK } from '../testing/golden.js';

const WATCH_EVERY_MS = 250;
const DEFAULT_MOST_FRAMES = 600;
/** The command's flags that mean nothing here. */
const REFUSED = { frames: 'step the page', only: 'give it to toMatchGolden', maxSteps: 'V8 counts no steps, so use timeout' };

// Taken now, before a test can fake them.
const { clearInterval, setInterval } = timers;

/** @type {Set<Thread>} */
const threads = new Set();
const forgotten = new FinalizationRegistry((thread) => thread.close());

/** A page's thread, which answers one request at a time. */
class Thread {
  #worker;
  #print;
  /** @type {Array<(reply: object) => void>} */
  #waiting = [];
  /** @type {string | undefined} Why it has ended. */
  #end;
  #watch;

  /** @param {string[]} flags @param {(line: string) => void} print */
  constructor(flags, print) {
    const { memoryMib, stackMib, outOfMemory } = addon.pageLimits(flags);
    this.#print = print;
    this.#worker = new Worker(join(root, 'lib/page/thread.js'), {
      // ES modules in a realm of their own need the first.
      execArgv: ['--experimental-vm-modules', '--no-warnings'],
      // Node gives a full heap only 16 MiB more in which to stop, and one scavenge must fit in that.
      resourceLimits: { maxOldGenerationSizeMb: memoryMib, maxYoungGenerationSizeMb: 24, stackSizeMb: stackMib + 1 },
    });
    this.#worker.on('message', (reply) => this.#settle(reply));
    this.#worker.on('error', (error) => this.close(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? outOfMemory : `the page's thread failed: ${error.stack}`));
    threads.add(this);
  }

  /** @param {object} reply */
  #settle(reply) {
    this.#waiting.shift()?.(reply);
    if (this.#waiting.length > 0) return;
    clearInterval(this.#watch);
    this.#worker.unref();
  }

  /** @param {string} action @param {...unknown} args @returns {Promise<object>} */
  #send(action, args) {
    if (this.#end) return Promise.resolve({ error: this.#end });
    this.#worker.postMessage({ action, args });
    if (this.#waiting.length === 0) {
      this.#worker.ref();
      // Only this thread can end a loop that calls nothing native.
      this.#watch = setInterval(() => {
        const message = addon.takeStuck(this.#worker.threadId);
        if (message) this.close(message);
      }, WATCH_EVERY_MS);
    }
    return new Promise((resolve) => { this.#waiting.push(resolve); });
  }

  /** @param {string} action One of those in `thread.js`. @param {...unknown} args */
  async ask(action, ...args) {
    const { value, error, lines = [], warnings = [] } = await this.#send(action, args);
    lines.forEach((line) => this.#print(line));
    warnings.forEach((warning) => console.warn(warning));
    if (error) throw new Error(withOptions(error));
    return value;
  }

  async close(reason = 'the page has been closed') {
    this.#end ??= reason;
    threads.delete(this);
    while (this.#waiting.length > 0) this.#settle({ error: this.#end });
    await this.#worker.terminate();
  }
}

/** @param {Function | string} code @param {unknown[]} args @returns {{source: string, args?: unknown[]}} */
function scriptOf(code, args) {
  if (typeof code === 'string') return { source: code };
  if (typeof code !== 'function') throw new TypeError('expected a function, or an expression as text');
  return { source: `(${code})`, args };
}

/** @param {number} count @param {string} what */
function checkCount(count, what) {
  if (!Number.isInteger(count) || count < 0 || count >= 2 ** 32) throw new RangeError(`${what} is ${count}, but must be a whole number of frames`);
  return count;
}

/** @param {unknown[]} args A position, or a selector. */
const target = (args) => (typeof args[0] === 'string' ? `"${args[0]}"` : args.join(' '));

class Page {
  #thread;
  #frames = 0;

  /** @param {Thread} thread */
  constructor(thread) {
    this.#thread = thread;
    forgotten.register(this, thread);
  }

  get frames() { return this.#frames; }

  async #run(action, ...args) {
    try {
      return await this.#thread.ask(action, ...args);
    } finally {
      this.#frames = await this.#thread.ask('frames').catch(() => this.#frames);
    }
  }

  async step(count = 1) { await this.#run('step', checkCount(count, 'the count')); }

  async until(condition, { frames = DEFAULT_MOST_FRAMES, args = [] } = {}) {
    return this.#run('until', scriptOf(condition, args), checkCount(frames, 'the limit'));
  }

  async evaluate(code, ...args) { return this.#thread.ask('evaluate', scriptOf(code, args)); }

  async input(action) {
    if (/[\r\n]/.test(action)) throw new TypeError('input takes one action, such as "wheel 400 200 100"');
    await this.#thread.ask('input', `${action}`);
  }

  press(key, { frames = 1 } = {}) { return this.input(`hold ${key} ${frames}`); }
  keyDown(key) { return this.input(`keydown ${key}`); }
  keyUp(key) { return this.input(`keyup ${key}`); }
  type(text) { return this.input(`type ${JSON.stringify(`${text}`)}`); }
  click(...args) { return this.input(`click ${target(args)}`); }
  tap(...args) { return this.input(`tap ${target(args)}`); }
  mouseMove(...args) { return this.input(`mousemove ${target(args)}`); }
  mouseDown(...args) { return this.input(`mousedown ${args.join(' ')}`); }
  mouseUp(...args) { return this.input(`mouseup ${args.join(' ')}`); }

  async screenshot() {
    const bytes = await this.#thread.ask('screenshot');
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  close() { return this.#thread.close(); }
  [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() { return this.close(); }
  [CHECK](request) { return this.#thread.ask('check', request); }
}

/**
 * @param {string | URL} address An HTML file, perhaps with a query and a fragment.
 * @param {Record<string, any>} [options] The command's flags, and `onConsole`.
 * @returns {Promise<Page>}
 */
export async function openPage(address, { onConsole = (line) => console.log(line), ...options } = {}) {
  const refused = Object.keys(REFUSED).find((name) => options[name] !== undefined);
  if (refused) throw new Error(`openPage has no option ${refused}: ${REFUSED[refused]}`);
  const flags = [...flagsOf(options), '--', asText(address)];
  let thread;
  try {
    thread = new Thread(flags, onConsole);
    await thread.ask('open', flags);
    return new Page(thread);
  } catch (error) {
    await thread?.close();
    throw thread ? error : new Error(withOptions(error.message));
  }
}

export const closePages = () => Promise.all(Array.from(threads, (thread) => thread.close()));
