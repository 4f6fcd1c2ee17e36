// A page's thread. It does as `runner.js` asks, and each request is one task that never waits.
import { deserialize, serialize } from 'node:v8';
import { parentPort } from 'node:worker_threads';
import { addon, createRealm } from './realm.js';

/** @typedef {{source: string, args?: unknown[]}} Script */

/** @type {Script[]} All that the test has evaluated, since a second run of the page must do so too. */
const scripts = [];
/** @type {{value?: unknown, error?: string}} That of the latest. */
let outcome;
let page;
/** The newest, which must live until the native side has taken hold of it. */
export let realm;

/** @param {object} run The native side of a new one. */
function furnish(run) {
  const own = createRealm(run, '/main.js', undefined, {
    // Its arguments may be changed, so each run gets a copy.
    evaluate(index) { outcome = own.evaluate(scripts[index].source, structuredClone(scripts[index].args)); },
  });
  realm = own;
}

/** @param {number} index */
function evaluate(index) {
  page.evaluate(index);
  if (outcome.error) throw new Error(outcome.error);
  return outcome.value;
}

const actions = {
  open(flags) {
    page = new addon.Page(flags, furnish);
    page.check();
  },

  step: (count) => page.step(count),
  input: (action) => page.input(action),
  screenshot: () => page.screenshot(),
  check: (request) => page.hold(request),
  evaluate: (script) => evaluate(scripts.push(script) - 1),

  /** @param {Script} script @param {number} most */
  until(script, most) {
    const index = scripts.push(script) - 1;
    for (let frames = 0; ; frames++) {
      page.evaluate(index);
      // What it reads may not exist until the page has got there.
      if (outcome.value) return frames;
      if (frames === most) {
        const state = outcome.error ? `still throws ${outcome.error}` : `is still ${String(outcome.value) || "''"}`;
        throw new Error(`after ${most} frames, ${script.source} ${state}; if it only needs longer, raise until's \`frames\``);
      }
      page.step(1);
    }
  },
};

parentPort.on('message', ({ action, args }) => {
  let reply;
  try {
    reply = { value: actions[action](...args) };
  } catch (error) {
    reply = { error: error.message };
  }
  const said = page?.takeSaid();
  // Native calls give and throw nothing once Node is ending the thread. `process.js` will hear why.
  if (page && !said) return;
  const news = { ...said, frames: page?.frames() };
  try {
    // Some values can pass to another thread, but not to another process.
    parentPort.postMessage(deserialize(serialize({ ...reply, ...news })));
  } catch (error) {
    parentPort.postMessage({ error: `the result cannot leave the page (${error.message}); return plain data`, ...news });
  }
});
