// `openPage`, and the page as a test sees it.
import { asText, flagsOf, withOptions } from '../flags.js';
import { CHECK } from '../testing/golden.js';
import { Runner } from './runner.js';

const DEFAULT_MOST_FRAMES = 600;
/** The command's flags that mean nothing here. */
const REFUSED = { frames: 'step the page', only: 'give it to toMatchGolden', maxSteps: 'V8 counts no steps, so use timeout' };

const forgotten = new FinalizationRegistry((runner) => runner.close());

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
  #runner;

  /** @param {Runner} runner */
  constructor(runner) {
    this.#runner = runner;
    forgotten.register(this, runner);
  }

  get frames() { return this.#runner.frames; }

  async step(count = 1) { await this.#runner.ask('step', checkCount(count, 'the count')); }

  async until(condition, { frames = DEFAULT_MOST_FRAMES, args = [] } = {}) {
    return this.#runner.ask('until', scriptOf(condition, args), checkCount(frames, 'the limit'));
  }

  async evaluate(code, ...args) { return this.#runner.ask('evaluate', scriptOf(code, args)); }

  async input(action) {
    if (/[\r\n]/.test(action)) throw new TypeError('input takes one action, such as "wheel 400 200 100"');
    await this.#runner.ask('input', `${action}`);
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
    const bytes = await this.#runner.ask('screenshot');
    return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  }

  close() { return this.#runner.close(); }
  [Symbol.asyncDispose ?? Symbol.for('nodejs.asyncDispose')]() { return this.close(); }
  [CHECK](request) { return this.#runner.ask('check', request); }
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
  let runner;
  try {
    runner = new Runner(flags, onConsole);
    await runner.ask('open', flags);
    return new Page(runner);
  } catch (error) {
    await runner?.close();
    throw runner ? error : new Error(withOptions(error.message));
  }
}
