// The lines of the user's own source behind a call.
//
// A test runner maps a trace through its source maps, which takes a hundred times as long as a small
// draw. So each call only finds its raw positions, and a trace is asked for once for each set of them.
import { isAbsolute, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

const DEPTH = 12;
const MOST_KNOWN = 10_000;
const PLACE = /^(\s+at (?:.*? \()?)(?:async )?(.+?)(:\d+:\d+\)?)$/;

/** @type {Map<string, string>} */
const known = new Map();

/** @param {Error} error @param {NodeJS.CallSite[]} sites */
const positions = (error, sites) => sites.map((site) => `${site.getFileName()}:${site.getPosition()}`).join();

/** @param {string} line @returns {string[]} It with a path from the project, unless it is the runner's or this package's. */
function tidy(line) {
  const [, before, place, after] = PLACE.exec(line) ?? [];
  const path = place?.startsWith('file:') ? fileURLToPath(place) : place;
  if (!path || !isAbsolute(path) || path === __filename || /node_modules[\\/](@?vitest|@?jest)/.test(path)) return [];
  return [before + relative('.', path).replaceAll(sep, '/') + after];
}

/** @param {string | undefined} frame @returns {string | undefined} Its file and line. */
const lineOf = (frame) => PLACE.exec(frame)?.slice(2).join('').replace(/:\d+\)?$/, '');

/** @returns {string} */
export function currentStack() {
  const { prepareStackTrace, stackTraceLimit } = Error;
  try {
    Error.stackTraceLimit = DEPTH;
    Error.prepareStackTrace = positions;
    const key = new Error().stack;
    if (!known.has(key)) {
      if (known.size >= MOST_KNOWN) known.clear();
      Error.prepareStackTrace = prepareStackTrace;
      const frames = String(new Error().stack).split('\n').flatMap(tidy);
      // A callback and the call that it is passed to often share a line.
      known.set(key, frames.filter((frame, i) => lineOf(frame) !== lineOf(frames[i - 1])).join('\n'));
    }
    return known.get(key);
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  }
}
