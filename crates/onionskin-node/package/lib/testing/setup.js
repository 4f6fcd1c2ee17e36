// What the setup files for Vitest and Jest do.
import { canvases, traceLines } from '../canvas/world.js';
import { closePages } from '../page/runner.js';
import { installCanvas } from './dom.js';
import { Goldens } from './golden.js';
import { addObsolete } from './obsolete.js';

/** @param {{expect: any, beforeEach: Function, afterAll: Function, command: string, file?: () => object}} runner */
export function setUpTests({ expect, beforeEach, afterAll, command, file }) {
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
    if (expect.getState().snapshotState) addObsolete(expect.getState(), goldens.used, file?.());
    return closePages();
  });
}
