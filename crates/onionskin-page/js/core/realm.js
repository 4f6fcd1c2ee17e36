// What a page and its workers have in common. Each has globals of its own and its own copy of the
// shim, but they take turns on one thread, by one clock and one queue of loads.
import { host } from './host.js';

/**
 * What a worker was given by whoever made it; nothing in the page.
 * @type {{shared: object, url: string, name: string, end?: object, sampleRate?: number, failed: (init: object) => void} | undefined}
 */
export const { creator } = host;

export const shared = creator?.shared ?? {
  lastHandle: 0,
  /** @type {Map<number, {id: number, run: () => void, repeats: boolean, owner?: object}>} */
  timers: new Map(),
  /** @type {Map<number, {run: (now: number) => void, owner: object}>} */
  frameCallbacks: new Map(),
  /** @type {Array<() => void>} */
  loads: [],
  /** @type {Array<() => void>} Messages between threads. */
  messages: [],
  /** Whether messages were still being answered when the last frame had to begin. */
  isChatty: false,
  /** @type {Map<string, Set<Function>>} Who listens to each `BroadcastChannel`. */
  broadcasts: new Map(),
  blobCount: 0,
};

/** This page or worker. Once it has ended, none of its callbacks runs. */
export const realm = { hasEnded: false };
