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
      known.set(key, String(new Error().stack).split('\n').flatMap(tidy).join('\n'));
    }
    return known.get(key);
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
    Error.stackTraceLimit = stackTraceLimit;
  }
}
