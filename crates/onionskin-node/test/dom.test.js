import { Window } from 'happy-dom';
import { JSDOM } from 'jsdom';
import { createCanvas, installCanvas } from 'onionskin-canvas';
import { describe, expect, test } from 'vitest';
import { pixel, project } from './support.js';

describe.each([['jsdom', new JSDOM().window], ['happy-dom', new Window()]])('in %s', (name, window) => {
  installCanvas(window);

  function redCanvas() {
    window.document.body.innerHTML = '<canvas width="3" height="2"></canvas>';
    const ctx = window.document.querySelector('canvas').getContext('2d');
    ctx.fillStyle = 'red';
    ctx.fill(new window.Path2D('M0 0H9V9H0Z'));
    return ctx;
  }

  test('a canvas has the size of its attributes, and setting one clears it', () => {
    const ctx = redCanvas();
    expect([ctx.canvas.localName, pixel(ctx, 2, 1), pixel(ctx, 3, 1)]).toEqual(['canvas', [255, 0, 0, 255], [0, 0, 0, 0]]);
    for (const resize of [() => ctx.canvas.setAttribute('width', '8'), () => { ctx.canvas.height = 2; }]) {
      resize();
      expect(pixel(ctx)).toEqual([0, 0, 0, 0]);
      ctx.fillRect(0, 0, 8, 2);
      expect(pixel(ctx, 7, 1)).toEqual([0, 0, 0, 255]);
    }
  });

  test('canvases, images and bitmaps can be drawn', async () => {
    const { canvas } = redCanvas();
    const image = new window.Image();
    await new Promise((resolve, reject) => {
      image.src = project().write('red.png', Buffer.from(canvas.toDataURL().split(',')[1], 'base64'));
      Object.assign(image, { onload: resolve, onerror: reject });
    });
    expect([image.width, image.naturalHeight, image.complete]).toEqual([3, 2, true]);
    for (const source of [canvas, image, await window.createImageBitmap(image)]) {
      const ctx = createCanvas(4, 4).getContext('2d');
      ctx.drawImage(source, 0, 0);
      expect(pixel(ctx, 2, 1)).toEqual([255, 0, 0, 255]);
    }
  });

  test('a missing image fires its error', async () => {
    const image = Object.assign(window.document.createElement('img'), { src: '100% absent.png' });
    expect((await new Promise((resolve) => { image.addEventListener('error', resolve); })).type).toBe('error');
  });
});
