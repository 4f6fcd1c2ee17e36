// The host of the canvases that a program makes for itself, outside any page.
import { loadAddon } from '../prebuilt.cjs';
import { createHost } from '../realm/host.js';
import { currentStack } from '../testing/stacks.js';

export const addon = loadAddon();
export const canvases = new addon.Canvases();
/** @type {string} */
export const version = addon.version();

/** @type {Record<string, Function>} The shim's exports, once it has loaded. */
export const shimExports = {};

/** Finding a line takes some microseconds, so a test that draws a great deal stops paying for them. */
const LINES_IN_A_TEST = 20_000;
let linesLeft = 0;

/** @param {number} [calls] Of how many of the calls that follow a golden can name the line. */
export function traceLines(calls = LINES_IN_A_TEST) {
  linesLeft = calls;
  canvases.setTracing(calls > 0);
}

export const host = createHost((helpers) => canvases.bind(helpers), {
  DOMException,
  stack() {
    if (--linesLeft === 0) canvases.setTracing(false);
    return currentStack();
  },
  stackOf: () => undefined,
  shim: (name, ...args) => shimExports[name](...args),
  namesLines: false,
});

/** What the shim takes for the global object, so that it defines nothing on the real one. */
export const scope = { host };

// A program that has stopped drawing still gets its memory back, after each collection.
const collections = new FinalizationRegistry(() => {
  canvases.sweep();
  collections.register({}, undefined);
});
collections.register({}, undefined);

/** Says, once each, what the canvases could not draw as a browser would. */
export function warnOfProblems() {
  for (const message of canvases.takeProblems()) process.emitWarning(message, 'OnionskinWarning');
}
