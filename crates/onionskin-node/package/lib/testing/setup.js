// What the setup files for Vitest and Jest do.
import { canvases, traceLines } from '../canvas/world.js';
import { closePages } from '../page/page.js';
import { installCanvas } from './dom.js';
import { Goldens } from './golden.js';

/** @param {{expect: any, beforeEach: Function, afterAll: Function, command: string}} runner */
export function setUpTests({ expect, beforeEach, afterAll, command }) {
  const goldens = new Goldens(command);
  if (globalThis.HTMLCanvasElement) installCanvas(globalThis);
  canvases.setTaping(true);
  traceLines();
  expect.extend({ toMatchGolden(...args) { return goldens.match(this, ...args); } });
  beforeEach(() => {
    goldens.begin(expect.getState().currentTestName);
    traceLines();
  });
  afterAll(() => {
    canvases.setTaping(false);
    return closePages();
  });
}
