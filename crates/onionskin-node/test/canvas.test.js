import { cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { buffer } from 'node:stream/consumers';
import * as esm from 'onionskin-canvas';
import { describe, expect, onTestFinished, test } from 'vitest';
import { fixture, inCrate, pixel, project } from './support.js';

const { Canvas, GlobalFonts, Image, ImageData, Path2D, createCanvas, deregisterAllFonts, loadImage, registerFont } = esm;
const RED = [255, 0, 0, 255];
const CLEAR = [0, 0, 0, 0];

function filled(color, width = 4, height = 4) {
  const ctx = createCanvas(width, height).getContext('2d');
  ctx.fillStyle = color;
  ctx.fillRect(0, 0, width, height);
  return ctx;
}

async function firstPixelOf(source) {
  const ctx = createCanvas(4, 4).getContext('2d');
  ctx.drawImage(await loadImage(source), 0, 0);
  return pixel(ctx);
}

test('both kinds of module export the same, and define no global', () => {
  expect({ ...esm, default: undefined }).toEqual(createRequire(import.meta.url)('onionskin-canvas'));
  expect([globalThis.Path2D, globalThis.ImageData, globalThis.host]).toEqual([undefined, undefined, undefined]);
});

describe('queued calls', () => {
  function draw(ctx, n, t) {
    const [sprite, path] = [filled('lime').canvas, new Path2D()];
    path.arc(n(8), n(8), n(6), n(0), n(4), true);
    for (let i = 0; i < 3000; i++) {
      ctx.save();
      ctx.translate(n(i % 50), n(i % 37));
      ctx.rotate(n(i / 100));
      ctx.globalAlpha = n(0.3);
      ctx.fillStyle = t(`hsl(${i} 80% 50%)`);
      ctx.font = t(`${8 + (i % 3)}px serif`);
      ctx.drawImage(sprite, n(1), n(1), n(2), n(2), n(0), n(0), n(5), n(3));
      if (i % 100 === 0) ctx.fillText(t(`é${i}`.slice(i % 200 ? 1 : 0)), n(0), n(9));
      ctx.fill(path);
      ctx.restore();
    }
    return ctx.canvas.data();
  }

  test('draw what direct calls do', () => {
    const [plain, boxed] = [(value) => value, (value) => Object(value)];
    expect(draw(filled('white', 64, 64), plain, plain).equals(draw(filled('white', 64, 64), boxed, boxed))).toBe(true);
  });

  test('see a source as it was at the call', () => {
    const [source, ctx] = [filled('red'), filled('blue')];
    for (let i = 0; i < 2; i++) ctx.drawImage(source.canvas, 0, 0);
    source.clearRect(0, 0, 4, 4);
    source.canvas.width = 0;
    expect(pixel(ctx)).toEqual(RED);
    expect(() => ctx.drawImage(source.canvas, 0, 0)).toThrow(/width or height of 0/);
  });

  test('come before a call whose argument makes them', () => {
    const ctx = filled('blue');
    ctx.fillRect({ valueOf() { ctx.fillStyle = 'red'; return 0; } }, 0, 4, 4);
    expect(pixel(ctx)).toEqual(RED);
  });
});

test('bad arguments throw, and the canvas goes on', () => {
  const ctx = filled('red');
  expect(() => ctx.arc(0, 0, -1, 0, 1)).toThrow(expect.objectContaining({ name: 'IndexSizeError' }));
  expect(() => ctx.fillRect(0, 0)).toThrow(TypeError);
  expect(() => ctx.fillRect(Symbol(), 0, 1, 1)).toThrow(TypeError);
  expect(() => ctx.drawImage({}, 0, 0)).toThrow(TypeError);
  expect(() => ctx.fillRect.call(new Path2D(), 0, 0, 1, 1)).toThrow('Illegal invocation');
  expect(() => ctx.fillRect.call(undefined, 0, 0, 1, 1)).toThrow('Illegal invocation');
  expect(() => createCanvas(40_000, 1)).toThrow(RangeError);
  expect(() => new ImageData(0, 1)).toThrow(/must not be zero/);
  expect(() => createCanvas(1, 1, 'pdf')).toThrow('does not support PDF');
  expect(() => createCanvas(1, 1, 'svg')).toThrow('does not support SVG');
  expect(() => ctx.canvas.toBuffer('application/pdf')).toThrow('does not support writing application/pdf');
  expect(pixel(ctx)).toEqual(RED);
});

test('a style is the very gradient that was set', () => {
  const ctx = filled('red');
  const gradient = ctx.createLinearGradient(0, 0, 4, 0);
  ctx.fillStyle = gradient;
  expect(ctx.fillStyle).toBe(gradient);
});

test('the settings of canvas stand for the standard ones', () => {
  const ctx = createCanvas(1, 1).getContext('2d', { pixelFormat: 'RGB24' });
  ctx.patternQuality = 'nearest';
  expect([pixel(ctx), ctx.imageSmoothingEnabled]).toEqual([[0, 0, 0, 255], false]);
});

test('assigning a size clears the canvas', () => {
  const ctx = filled('red');
  ctx.canvas.height = 4;
  expect([pixel(ctx), ctx.fillStyle]).toEqual([CLEAR, '#000000']);
});

describe('output', () => {
  test('every spelling gives the same PNG', async () => {
    const { canvas } = filled('red');
    const png = canvas.toBuffer();
    const others = await Promise.all([
      canvas.encode('png'),
      canvas.encodeSync('png'),
      buffer(canvas.createPNGStream()),
      buffer(canvas.encodeStream('png')),
      new Promise((resolve) => { canvas.toBuffer((error, bytes) => resolve(bytes)); }),
      Buffer.from(canvas.toDataURL().split(',')[1], 'base64'),
    ]);
    expect(others).toEqual(others.map(() => png));
    expect(await firstPixelOf(png)).toEqual(RED);
  });

  test('encoding later takes the canvas as it is now', async () => {
    const ctx = filled('red');
    const later = ctx.canvas.encode('webp');
    ctx.clearRect(0, 0, 4, 4);
    expect((await later).toString('latin1', 8, 12)).toBe('WEBP');
    expect(await firstPixelOf(await later)).toEqual(RED);
  });

  test('the two scales of quality agree', async () => {
    const { canvas } = filled('gray');
    const jpeg = canvas.toBuffer('image/jpeg', { quality: 0.5 });
    expect(canvas.toBuffer('image/jpeg', 50)).toEqual(jpeg);
    expect(canvas.toBuffer('image/jpeg')).not.toEqual(jpeg);
    expect(await firstPixelOf(jpeg)).toEqual([128, 128, 128, 255]);
  });

  test('a PNG can have a resolution', async () => {
    const png = filled('red').canvas.toBuffer('image/png', { resolution: 254 });
    expect([png.readUInt32BE(png.indexOf('pHYs') + 4), await firstPixelOf(png)]).toEqual([10_000, RED]);
  });

  test('raw pixels are premultiplied, in the order of each package', () => {
    const { canvas } = filled('#ff000080', 1, 1);
    expect([[...canvas.toBuffer('raw')], [...canvas.data()]]).toEqual([[0, 0, 128, 128], [128, 0, 0, 128]]);
  });
});

describe('images', () => {
  test('load from a path, a URL and a server', async () => {
    const { canvas } = filled('red');
    const path = project().write('red.png', canvas.toBuffer());
    const server = createServer((request, response) => response.writeHead(request.url === '/red' ? 200 : 404).end(canvas.toBuffer()));
    await new Promise((resolve) => { server.listen(0, '127.0.0.1', resolve); });
    onTestFinished(() => server.close().closeAllConnections());
    const origin = `http://127.0.0.1:${server.address().port}`;
    for (const source of [path, canvas.toDataURL(), `${origin}/red`]) expect(await firstPixelOf(source)).toEqual(RED);
    await expect(loadImage(`${origin}/blue`)).rejects.toThrow('answered 404');
  });

  test('say why they did not', async () => {
    await expect(loadImage('absent.png')).rejects.toThrow('absent.png');
    await expect(loadImage(Buffer.from('words'))).rejects.toThrow('the buffer: cannot decode');
  });

  test('tell a handler that is set before or after the source, once', async () => {
    const [early, late, heard] = [new Image(), new Image(), []];
    early.onload = () => heard.push('early');
    early.src = late.src = new Canvas(2, 3).toBuffer();
    late.onload = () => heard.push('late');
    await late.decode();
    expect([heard, late.width, late.height]).toEqual([['early', 'late'], 2, 3]);
  });
});

test('fonts come and go', () => {
  const ctx = filled('white');
  const width = (family) => Object.assign(ctx, { font: `20px ${family}` }).measureText('AB').width;
  const [fallback, path] = [width('Own'), fixture('cases/fonts/blocks.ttf')];
  registerFont(path, { family: 'Own' });
  const own = width('Own');
  expect(own).not.toBe(fallback);
  const key = GlobalFonts.register(readFileSync(path));
  expect([GlobalFonts.has('Blocks'), width('Blocks')]).toEqual([true, own]);
  GlobalFonts.remove(key);
  expect([width('Blocks'), width('Own')]).toEqual([fallback, own]);
  deregisterAllFonts();
  expect(width('Own')).toBe(fallback);
  expect(() => registerFont(fixture('scenes/frames.tsv'), { family: 'Bad' })).toThrow('cannot add the font');
});

test('ten thousand canvases in one loop stay flat', () => {
  const script = `const { createCanvas } = require('onionskin-canvas');
    for (let i = 0; i < 10000; i++) {
      const ctx = createCanvas(256, 256).getContext('2d');
      ctx.fillRect(0, 0, 256, 256);
      ctx.getImageData(0, 0, 1, 1);
    }
    console.log(process.resourceUsage().maxRSS / 1024);`;
  // All of them would take 2,500 MiB.
  expect(Number(project().node(['--eval', script]).output)).toBeLessThan(500);
});

test('worker threads draw, and can be ended in the middle', () => {
  const { node } = project({
    'main.cjs': `const { Worker, isMainThread, parentPort } = require('node:worker_threads');
      const ctx = require('onionskin-canvas').createCanvas(8, 8).getContext('2d');
      ctx.fillText('a', 0, 8);
      if (isMainThread) {
        for (const worker of [new Worker(__filename), new Worker(__filename)]) {
          worker.once('message', (url) => worker.terminate().then(() => console.log(url === ctx.canvas.toDataURL())));
        }
      } else {
        parentPort.postMessage(ctx.canvas.toDataURL());
        for (;;) ctx.measureText(ctx.createLinearGradient(0, 0, 1, 1));
      }`,
  });
  expect(node(['main.cjs'])).toEqual({ status: 0, output: 'true\ntrue\n' });
});

test('under the name canvas it serves jsdom', () => {
  const { node, path } = project({
    'main.cjs': `const { window } = new (require('jsdom').JSDOM)('<canvas width=2 height=2></canvas><canvas></canvas>', { resources: 'usable' });
      const [first, second] = [...window.document.querySelectorAll('canvas')].map((canvas) => canvas.getContext('2d'));
      first.fillStyle = 'red';
      first.fillRect(0, 0, 2, 2);
      const image = Object.assign(new window.Image(), { src: first.canvas.toDataURL() });
      image.onload = () => {
        second.drawImage(image, 0, 0);
        second.drawImage(first.canvas, 2, 0);
        console.log(image.naturalWidth, second.getImageData(1, 0, 2, 1).data.join());
      };`,
  });
  mkdirSync(path('node_modules'));
  cpSync(inCrate('node_modules/jsdom'), path('node_modules/jsdom'), { recursive: true });
  symlinkSync(inCrate('node_modules/onionskin-canvas'), path('node_modules/canvas'), 'junction');
  expect(node(['main.cjs']).output).toBe('2 255,0,0,255,255,0,0,255\n');
});
