// The test's end of a page's process.
import { fork } from 'node:child_process';
import { join } from 'node:path';
import { addon } from '../canvas/world.js';
import { withOptions } from '../flags.js';
import { root } from '../prebuilt.cjs';

/**
 * @typedef {object} Reply
 * @property {unknown} [value]
 * @property {string} [error]
 * @property {number} [frames] How many have run.
 * @property {string[]} [lines] What the page has logged.
 * @property {string[]} [warnings]
 * @property {string} [end] Why the page must be ended.
 * @property {boolean} [isOutOfMemory] Likewise.
 */

/** What V8 writes as it ends a process for an object that cannot grow. */
const LAST_WORDS = /out of memory|invalid (array length|size|table size)/i;

/** @type {Set<Runner>} */
const runners = new Set();

/** Runs a page, which answers one request at a time. */
export class Runner {
  frames = 0;
  #child;
  #print;
  /** @type {Promise<void>} */
  #exited;
  /** @type {Array<(reply: Reply) => void>} */
  #waiting = [];
  /** @type {string | undefined} Why it has ended. */
  #end;

  /** @param {string[]} flags @param {(line: string) => void} print */
  constructor(flags, print) {
    const { memoryMib, stackMib, outOfMemory } = addon.pageLimits(flags);
    const child = fork(join(root, 'lib/page/process.js'), [memoryMib, stackMib].map(String), {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    [this.#child, this.#print] = [child, print];
    let said = '';
    child.stderr?.on('data', (text) => { said += text; });
    child.on('message', (reply) => (reply.end || reply.isOutOfMemory ? this.close(reply.end ?? outOfMemory) : this.#settle(reply)));
    child.on('error', (error) => this.close(`the page's process failed: ${error.message}`));
    this.#exited = new Promise((resolve) => {
      child.on('close', (status, signal) => {
        resolve();
        this.close(LAST_WORDS.test(said) ? outOfMemory : `the page's process ended with ${signal ?? `status ${status}`}\n${said}`.trim());
      });
    });
    runners.add(this);
  }

  /** @param {'ref' | 'unref'} how Whether the program must wait for it before ending. */
  #hold(how) {
    for (const handle of [this.#child, this.#child.channel, this.#child.stderr]) handle?.[how]();
  }

  /** @param {Reply} reply */
  #settle(reply) {
    this.frames = reply.frames ?? this.frames;
    this.#waiting.shift()?.(reply);
    if (this.#waiting.length === 0 && !this.#end) this.#hold('unref');
  }

  /** @param {string} action @param {unknown[]} args @returns {Promise<Reply>} */
  async #send(action, args) {
    if (this.#end) return { error: this.#end };
    // If the process has just died, its `close` says why.
    this.#child.send({ action, args }, () => {});
    this.#hold('ref');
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

  /** @param {string} [reason] What the calls that follow reject with. @returns {Promise<void>} */
  close(reason = 'the page has been closed') {
    if (runners.delete(this)) {
      this.#end = reason;
      this.#hold('ref');
      this.#child.kill('SIGKILL');
      for (const settle of this.#waiting.splice(0)) settle({ error: reason });
    }
    return this.#exited;
  }
}

export const closePages = () => Promise.all(Array.from(runners, (runner) => runner.close()));
