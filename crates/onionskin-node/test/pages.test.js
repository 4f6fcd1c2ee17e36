import { loadImage, openPage } from 'onionskin-canvas';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fixture, inCrate, project } from './support.js';

const OPENING = '<canvas width=8 height=8></canvas><script>const ctx = document.querySelector("canvas").getContext("2d"); ctx.fillRect(0, 0, 1, 1);\n';

async function open(address, options) {
  const page = await openPage(address, options);
  onTestFinished(() => page.close());
  return page;
}

/** A page whose script starts on line 2. */
const withScript = (source, options, files) => open(project(files).write('index.html', `${OPENING}${source}</script>`), options);

test.each(['tilemap', 'character', 'random-walk-trail'])('%s has the bytes that the command records', async (name) => {
  const [{ onionskin, path }, address] = [project(), fixture(`scenes/${name}.html`)];
  expect(onionskin('test', address, '--frames=40', '--seed=3', '--golden=golden', '--update').status).toBe(0);
  const page = await open(address, { seed: 3 });
  await page.step(40);
  await expect(page).toMatchGolden({ golden: path('golden'), update: false });
});

test('the command passes what a test records', async () => {
  const { onionskin, path } = project({ 'play.txt': '10 press Space\n' });
  const page = await open(inCrate('example/game/index.html'));
  await page.step(10);
  await page.press('Space');
  await page.step(10);
  await expect(page).toMatchGolden({ golden: path('golden'), update: true });
  expect(onionskin('test', inCrate('example/game/index.html'), '--frames=20', '--input=play.txt', '--golden=golden').status).toBe(0);
});

test('scripts, modules and microtasks run in the order of a browser', async () => {
  const lines = [];
  const page = await withScript(`
    Promise.resolve().then(() => console.log('microtask'));
    document.body.append(Object.assign(document.createElement('script'), { text: 'console.log("inner")' }));
    import('./late.js').then((late) => console.log(late.default));
    console.log('outer');
    </script><script type="module">import data from './data.json' with { type: 'json' }; console.log(data.word, import.meta.url);
    </script><script>onload = () => console.log('load');`,
  { onConsole: (line) => lines.push(line) }, { 'late.js': 'export default await Promise.resolve("import");', 'data.json': '{"word": "module"}' });
  expect([lines, page.frames]).toEqual([['inner', 'outer', 'microtask', 'import', 'module http://localhost/index.html', 'load'], 0]);
});

test('it has WebAssembly, and all of Intl on the virtual clock', async () => {
  const page = await withScript('');
  // (func (export "f") (result i32) i32.const 42)
  const bytes = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 127, 3, 2, 1, 0, 7, 5, 1, 1, 102, 0, 0, 10, 6, 1, 4, 0, 65, 42, 11];
  expect(await page.evaluate(async (code) => (await WebAssembly.instantiate(new Uint8Array(code))).instance.exports.f(), bytes)).toBe(42);
  expect(await page.evaluate(() => [new Intl.DateTimeFormat('de').format(), new Date().toLocaleTimeString(), new Intl.ListFormat().format(['a', 'b'])]))
    .toEqual(['1.1.2020', '12:00:00 AM', 'a and b']);
});

test('a page that is left open does not keep the program running', () => {
  const { node } = project({
    'index.html': `${OPENING}</script>`,
    'main.mjs': "const page = await (await import('onionskin-canvas')).openPage('index.html'); await page.step(2); console.log(page.frames);",
  });
  expect(node(['main.mjs'])).toEqual({ status: 0, output: '2\n' });
});

describe('driving', () => {
  const COUNTER = 'let count = 0; requestAnimationFrame(function frame() { if (++count === 3) window.game = { ready: true }; requestAnimationFrame(frame); });';

  test('until steps past a condition that throws, and fails at its limit', async () => {
    const page = await withScript(COUNTER);
    expect(await page.until('game.ready')).toBe(3);
    await expect(page.until('count < 0', { frames: 5 })).rejects.toThrow('after 5 frames, count < 0 is still false');
    expect(page.frames).toBe(8);
  });

  test('what evaluate throws is the test\'s alone', async () => {
    const page = await withScript(COUNTER);
    await expect(page.evaluate('nothing')).rejects.toThrow('nothing is not defined');
    await expect(page.evaluate('() => 1')).rejects.toThrow('return plain data');
    await expect(page.evaluate('new WebAssembly.Module(Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0))')).rejects.toThrow('return plain data');
    await expect(page.evaluate('new Promise(requestAnimationFrame)')).rejects.toThrow('has not settled');
    await expect(page.press('Spacebar')).rejects.toThrow('`Spacebar` is not a KeyboardEvent.code');
    await page.step();
    expect((await loadImage(await page.screenshot())).width).toBe(8);
  });

  test('a failure runs the page again with what the test did, and names the line', async () => {
    const { path } = project();
    const [golden, report] = [path('golden'), path('report')];
    const play = async (x) => {
      const page = await withScript('let x = 0;\nsetInterval(() => {\n  ctx.fillRect(x, 4, 1, 1);\n}, 16);');
      await page.step(2);
      await page.evaluate(`x = ${x}`);
      await page.step(2);
      return page;
    };
    await expect(await play(2)).toMatchGolden({ golden, update: true });
    await expect(expect(await play(5)).toMatchGolden({ golden, report, update: false })).rejects.toThrow(/index\.html:4.*x 2 -> 5/s);
  });
});

describe('errors are those of the command', () => {
  test.each([
    ['null.x', 'index.html:2: uncaught TypeError'],
    ['Promise.reject(new Error("lost"))', 'index.html:2: uncaught (in promise) Error: lost'],
    ['\nlet = = 1', 'index.html:3: uncaught SyntaxError'],
    ['</script><script type="module">\nlet = = 1', 'index.html:3: uncaught SyntaxError'],
    ['</script><script type="module">import "./absent.js"', 'absent.js: no such file'],
    ['document.createElement("canvas").getContext("webgl")', '--allow is the option `allow`'],
  ])('%j', async (source, message) => {
    await expect(withScript(source)).rejects.toThrow(message);
  });

  test('for options', async () => {
    await expect(openPage('absent.html')).rejects.toThrow('absent.html: no such file');
    await expect(withScript('', { window: [0, 1] })).rejects.toThrow('expected a width and a height');
    await expect(withScript('', { sead: 1 })).rejects.toThrow(/sead.*seed/s);
  });

  test('for a frame', async () => {
    const page = await withScript('setTimeout(() => null.x, 40);');
    await expect(page.step(10)).rejects.toThrow('frame 2: index.html:2: uncaught TypeError');
    expect(page.frames).toBe(3);
  });

  test.each([
    ['for (;;) Math.random();', { timeout: 0.5 }, 'index.html:2: the page was stopped after 0.5 s'],
    ['for (;;);', { timeout: 0.5 }, 'the page was stopped after 0.5 s'],
    ['const all = []; for (;;) all.push(new OffscreenCanvas(999, 999).getContext("2d"));', { maxMemory: 64 }, 'more than 64 MiB'],
    ['const all = []; for (;;) all.push({ all });', { maxMemory: 64 }, 'more than 64 MiB'],
    ['const all = []; for (;;) all.push(all.length);', { maxMemory: 64 }, 'more than 64 MiB'],
    ['const all = []; for (;;) all.push(new Float64Array(1e6).fill(1));', { maxMemory: 64 }, 'more than 64 MiB'],
  ])('for %s', async (source, options, message) => {
    await expect(withScript(source, options)).rejects.toThrow(message);
  });

  test('but garbage is no reason to stop', async () => {
    const page = await withScript('for (var made = 0; made < 60; made++) new OffscreenCanvas(999, 999).getContext("2d");', { maxMemory: 32 });
    expect(await page.evaluate('made')).toBe(60);
  });
});
