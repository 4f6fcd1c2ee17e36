import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const inCrate = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
export const fixture = (path) => inCrate(`../../fixtures/${path}`);
export const pixel = (ctx, x = 0, y = 0) => [...ctx.getImageData(x, y, 1, 1).data];

/** A folder of these files that lasts for one test. From there the installed packages are found. */
export function project(files = {}) {
  const folder = mkdtempSync(inCrate('scratch-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const path = (name) => join(folder, name);
  const write = (name, text) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), text);
    return path(name);
  };
  for (const [name, text] of Object.entries(files)) write(name, text);

  /** Runs Node there, as from a developer's terminal unless `env` says otherwise. */
  function node(args, env = {}) {
    const { PATH, SystemRoot } = process.env;
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, env: { PATH, SystemRoot, NO_COLOR: '1', ...env }, encoding: 'utf8' });
    return { status, output: stdout + stderr };
  }
  return { path, write, node, onionskin: (...args) => node([inCrate('node_modules/onionskin-canvas/bin/onionskin.cjs'), ...args]) };
}
