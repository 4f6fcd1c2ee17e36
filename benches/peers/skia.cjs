// Runs a simple canvas page on @napi-rs/canvas (Skia), as `onionskin render` would run it.
// Usage: node skia.cjs PAGE.html FOLDER FIRST COUNT, which writes frames FIRST to COUNT - 1.
'use strict';

const fs = require('node:fs');
const path = require('node:path');
const { createCanvas, DOMMatrix, Image, Path2D } = require('@napi-rs/canvas');

const [page, folder, first, count] = process.argv.slice(2);
const html = fs.readFileSync(page, 'utf8');
const [, width, height] = html.match(/<canvas[^>]* width="(\d+)" height="(\d+)"/);
const [, script] = html.match(/<script>([^]*)<\/script>/);
const canvas = createCanvas(Number(width), Number(height));

/** @type {((time: number) => void)[]} */
const callbacks = [];

/** Runs every frame. @returns {void} */
function run() {
  fs.mkdirSync(folder, { recursive: true });
  for (let frame = 0; frame < Number(count); frame++) {
    for (const callback of callbacks.splice(0)) callback(((frame + 1) * 1000) / 60);
    if (frame < Number(first)) continue;
    const name = `${String(frame).padStart(5, '0')}.png`;
    fs.writeFileSync(path.join(folder, name), canvas.toBuffer('image/png'));
  }
}

const scope = {
  document: { getElementById: () => canvas, createElement: () => createCanvas(300, 150) },
  requestAnimationFrame: (callback) => callbacks.push(callback),
  DOMMatrix,
  Image,
  Path2D,
};
process.chdir(path.dirname(page));
new Function(...Object.keys(scope), script)(...Object.values(scope));
// The event loop empties once the page's images have loaded.
process.once('beforeExit', run);
