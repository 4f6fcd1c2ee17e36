// `toMatchGolden`, by the habits of the runner's own snapshots.
import { existsSync } from 'node:fs';
import { join, relative, resolve } from 'node:path';
import { canvases, host, warnOfProblems } from '../canvas/world.js';
import { asText, flagsOf, withOptions } from '../flags.js';
import { folderOf, nameOf } from './names.js';

/**
 * What `expect` may be given beside a canvas has this method.
 * @typedef {{flags: string[], command: string}} Request
 * @typedef {{outcome: 'matches' | 'recorded' | 'differs' | 'failed', message: string, warnings: string[]}} Verdict
 */
export const CHECK = Symbol('check against a golden');

/** @param {string} word @returns {string} It, as a shell reads it back. */
const quoted = (word) => (/^[\w./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

/** @param {any} snapshots The runner's own. @returns {'all' | 'none' | 'new'} With -u, in CI, and otherwise. */
export const updatesOf = (snapshots) => snapshots.snapshotUpdateState ?? snapshots._updateSnapshot;

/** The goldens of one test file. */
export class Goldens {
  /** @type {Set<string>} The whole paths of those that have been asked for. */
  used = new Set();
  #command;
  /** @type {Map<string, Map<string, number>>} For each test, how often it has used each title. */
  #uses = new Map();
  /** @type {Map<string, {title: string, id?: string}>} Who has each folder. */
  #owners = new Map();

  /** @param {string} command What runs the tests. */
  constructor(command) { this.#command = command; }

  /** @param {string} test It is starting, perhaps not for the first time. */
  begin(test) { this.#uses.delete(test); }

  /** @param {string} test @param {string | undefined} hint @param {string | undefined} id */
  #claim(test, hint, id) {
    const uses = this.#uses.get(test) ?? this.#uses.set(test, new Map()).get(test);
    const count = uses.set(hint, (uses.get(hint) ?? 0) + 1).get(hint);
    const title = [test, hint, count > 1 && count].filter(Boolean).join(' ');
    const name = nameOf(title);
    const owner = this.#owners.get(name) ?? this.#owners.set(name, { title, id }).get(name);
    if (owner.title !== title || owner.id !== id) throw new Error(`"${owner.title}" and "${title}" would share the golden ${name}; rename one, or give toMatchGolden a hint`);
    return name;
  }

  /**
   * @param {any} state The matcher's `this`.
   * @param {any} received
   * @param {string | object} [first] A hint, or the options.
   * @param {object} [second]
   * @returns {Promise<{pass: boolean, message: () => string}>}
   */
  async match(state, received, first, second) {
    const [hint, { golden: chosen, ...options } = {}] = typeof first === 'string' ? [first, second] : [undefined, first];
    const test = state.currentConcurrentTestName?.() ?? state.currentTestName;
    if (state.isNot) throw new Error('toMatchGolden cannot be used with .not');
    if (!test) throw new Error('toMatchGolden takes its name from a test, so call it inside one');
    if (!received?.[CHECK] && !received?.[host.key]) throw new TypeError('toMatchGolden needs a canvas, a page from openPage, or an animation from animate');
    const golden = relative('.', chosen ? asText(chosen) : join(folderOf(state.testPath), this.#claim(test, hint, state.task?.id)));
    this.used.add(resolve(golden));
    const updates = updatesOf(state.snapshotState);
    const isNew = !existsSync(join(golden, 'frames.txt'));
    const request = {
      flags: flagsOf({ golden, update: updates === 'all' || (updates === 'new' && isNew), report: 'node_modules/.cache/onionskin', ...options }),
      command: `${this.#command} ${quoted(relative('.', state.testPath))} -u`,
    };
    const { outcome, message, warnings } = await (received[CHECK]?.(request) ?? checkStill(received.canvas ?? received, request));
    warnOfProblems();
    for (const warning of warnings) console.warn(warning);
    count(state, { matches: 'matched', recorded: isNew ? 'added' : 'updated' }[outcome] ?? 'unmatched');
    return { pass: outcome === 'matches' || outcome === 'recorded', message: () => `${golden}: ${withOptions(message)}` };
  }
}

/** @param {object} canvas @param {Request} request @returns {Verdict} */
function checkStill(canvas, request) {
  const film = canvases.film([]);
  host.wakeCanvas(canvas);
  film.push(canvas);
  return film.check(request);
}

/** @param {any} state @param {string} tally One of the numbers in the runner's summary of snapshots. */
function count({ snapshotState, task }, tally) {
  if (typeof snapshotState[tally] === 'number') snapshotState[tally] += 1;
  else if (task) snapshotState[tally]?.increment?.(task.id);
}
