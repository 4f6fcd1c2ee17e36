import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { animate, createCanvas } from 'onionskin-canvas';
import { describe, expect, test } from 'vitest';
import { inCrate, project } from './support.js';

const RUNNERS = {
  vitest: {
    command: [inCrate('node_modules/vitest/vitest.mjs'), 'run'],
    files: { 'vitest.config.mjs': "export default { test: { globals: true, environment: 'jsdom', setupFiles: ['onionskin-canvas/vitest'] } };" },
    source: 'box.ts',
    // Compiling drops this line, so that only a source map gives the right number.
    opening: 'interface Unused {\n  x: number }\nexport const draw = (ctx: any) => {',
    importing: "import { draw } from './box';",
  },
  jest: {
    command: [inCrate('node_modules/jest/bin/jest.js')],
    files: { 'package.json': '{"jest": {"testEnvironment": "jsdom", "setupFilesAfterEnv": ["onionskin-canvas/jest"]}}' },
    source: 'box.js',
    opening: '\n\nexports.draw = (ctx) => {',
    importing: "const { draw } = require('./box');",
  },
};

test.each(Object.keys(RUNNERS))('%s records, checks and updates by its own habits', (name) => {
  const { command, files, source, opening, importing } = RUNNERS[name];
  const { node, path, write } = project({
    ...files,
    'box.test.js': `${importing}
      describe('A box', () => test('is drawn', async () => {
        const canvas = document.createElement('canvas');
        draw(canvas.getContext('2d'));
        await expect(canvas).toMatchGolden();
        await expect(canvas).toMatchGolden();
        await expect(canvas).toMatchGolden('with a hint');
      }));`,
  });
  const drawAt = (x) => write(source, `${opening}\n  ctx.fillRect(${x}, 5, 10, 10);\n};`);
  const manifest = () => readFileSync(path('__goldens__/box.test.js/a-box-is-drawn/frames.txt'), 'utf8');
  drawAt(5);

  expect(node(command, { CI: 'true' })).toEqual({ status: 1, output: expect.stringContaining('box.test.js -u') });
  expect(existsSync(path('__goldens__'))).toBe(false);

  expect(node(command)).toEqual({ status: 0, output: expect.stringMatching(/3 (snapshots )?written/) });
  expect(readdirSync(path('__goldens__/box.test.js')).filter((file) => !file.startsWith('.'))).toEqual(['a-box-is-drawn', 'a-box-is-drawn-2', 'a-box-is-drawn-with-a-hint']);
  const recorded = manifest();

  drawAt(7);
  expect(node(command)).toEqual({ status: 1, output: expect.stringMatching(new RegExp(`${source}:4.*x 5 -> 7`)) });
  expect([manifest(), existsSync(path('node_modules/.cache/onionskin/report.html'))]).toEqual([recorded, true]);

  expect(node([...command, '-u']).status).toBe(0);
  expect(manifest()).not.toBe(recorded);
});

test.each(Object.keys(RUNNERS))('%s lists a golden that no test uses, and removes it with -u', (name) => {
  const { command, files } = RUNNERS[name];
  const { node, path, write } = project(files);
  const writeTests = (calls) => write('box.test.js', `async function check() {
      const canvas = document.createElement('canvas');
      canvas.getContext('2d').fillRect(0, 0, 1, 1);
      await expect(canvas).toMatchGolden();
    }
    describe('A box', () => { ${calls} });`);
  const goldens = () => readdirSync(path('__goldens__/box.test.js')).filter((file) => !file.startsWith('.'));
  writeTests("for (const title of ['stays', 'goes', 'has notes', 'is skipped', 'fails']) test(title, check);");
  expect(node(command).status).toBe(0);
  write('__goldens__/box.test.js/a-box-has-notes/notes.txt', 'mine');

  writeTests("test('stays', check); test.skip('is skipped', check); test('fails', () => null.x);");
  expect(node(command).output).toMatch(/2 (snapshots )?obsolete[^]*the golden a-box-goes/);
  expect(goldens()).toHaveLength(5);
  expect(node([...command, '-u']).output).toMatch(/2 (snapshots )?removed/);
  expect(goldens()).toEqual(['a-box-fails', 'a-box-has-notes', 'a-box-is-skipped', 'a-box-stays']);
  expect(readdirSync(path('__goldens__/box.test.js/a-box-has-notes'))).toEqual(['notes.txt']);
});

test('the matcher refuses what it cannot check', async () => {
  await expect(expect('text').toMatchGolden()).rejects.toThrow('needs a canvas');
  await expect(expect(createCanvas(1, 1)).not.toMatchGolden()).rejects.toThrow('.not');
  await expect(expect(createCanvas(1, 1)).toMatchGolden({ golden: project().path('golden'), update: true })).rejects.toThrow('blank');
});

describe('animate', () => {
  test('runs timers, frames and promises on the virtual clock, and gives the real one back', async () => {
    const [log, before] = [[], [setTimeout, Date, Date.now, Math.random]];
    const start = (canvas) => {
      canvas.getContext('2d').fillRect(0, 0, 1, 1);
      setTimeout(() => Promise.resolve().then(() => log.push(`timer ${performance.now()}`)), 150);
      clearTimeout(setTimeout(() => log.push('cleared'), 10));
      requestAnimationFrame((time) => log.push(`frame ${time} ${new Date().toISOString()}`));
    };
    const animation = animate(start, { fps: 10, frames: 2, onFrame: (frame) => log.push(frame) });
    await expect(animation).toMatchGolden({ golden: project().path('golden'), update: true });
    expect(log).toEqual([0, 'frame 100 2020-01-01T00:00:00.100Z', 1, 'timer 150']);
    expect([setTimeout, Date, Date.now, Math.random]).toEqual(before);
  });

  test('checks every frame, and names the line', async () => {
    const { path } = project();
    const sliding = (jump) => animate((canvas) => {
      let frame = 0;
      setInterval(() => canvas.getContext('2d').fillRect(frame++ === 7 ? jump : Math.random() * 9, frame, 1, 1), 100);
    }, { fps: 10, frames: 20 });
    await expect(sliding(20)).toMatchGolden({ golden: path('golden'), update: true });
    await expect(expect(sliding(30)).toMatchGolden({ golden: path('golden'), report: path('report'), update: false }))
      .rejects.toThrow(/frame 7.*test\/runners\.test\.js:\d+.*x 20 -> 30/s);
  });
});
