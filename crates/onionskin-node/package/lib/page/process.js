// A page's process. V8 ends the whole of one whose heap cannot grow, so the test's must not be it.
//
// The page runs on a thread, `thread.js`. This one passes its messages on, and stays free to end it.
import { Worker } from 'node:worker_threads';
import { loadAddon } from '../prebuilt.cjs';

const WATCH_EVERY_MS = 50;
const MIB = 2 ** 20;

const [memoryMib, stackMib] = process.argv.slice(2).map(Number);
/** The heap and the canvases have a limit each. Nothing else counts typed arrays or WebAssembly's memory. */
const MOST_GROWTH = (3 * memoryMib + 128) * MIB;

const worker = new Worker(new URL('thread.js', import.meta.url), {
  // ES modules in a realm of their own need the first.
  execArgv: ['--experimental-vm-modules', '--no-warnings'],
  // Node gives a full heap only 16 MiB more in which to stop, and one scavenge must fit in that.
  resourceLimits: { maxOldGenerationSizeMb: memoryMib, maxYoungGenerationSizeMb: 24, stackSizeMb: stackMib + 1 },
});
const addon = loadAddon();

/** @type {string[]} The actions that have yet to be answered. */
const pending = [];
let mostBytes = process.memoryUsage.rss() + MOST_GROWTH;
let bytesBeforeCheck = 0;

/** @param {import('./runner.js').Reply} reply */
function send(reply) {
  // With no callback, writing to a test that has gone would throw.
  process.send(reply, () => {});
}

process.on('message', (request) => {
  if (pending.push(request.action) === 1) bytesBeforeCheck = process.memoryUsage.rss();
  worker.postMessage(request);
});

worker.on('message', (reply) => {
  // What a golden took is not the page's, and may never go back to the system.
  if (pending.shift() === 'check') mostBytes += Math.max(0, process.memoryUsage.rss() - bytesBeforeCheck);
  send(reply);
});

worker.on('error', (error) => send(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? { isOutOfMemory: true } : { end: `the page's thread failed: ${error.stack}` }));

setInterval(() => {
  const end = addon.takeStuck();
  if (end) send({ end });
  else if (pending.length > 0 && pending[0] !== 'check' && process.memoryUsage.rss() > mostBytes) send({ isOutOfMemory: true });
}, WATCH_EVERY_MS);

// `process.exit` would wait for a thread that is inside one long operation.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
