// Times onionskin-canvas beside @napi-rs/canvas and skia-canvas, taking turns in one process.
// Usage: node node.cjs FOLDER [ROUNDS]. Each line of FOLDER/rows.tsv has a row's name, its page,
// and how many frames and units make one pass over it.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const [folder, rounds = 3] = process.argv.slice(2);
/** Rows with more frames than this have so many only so that no cache can serve them. */
const MOST_WARMED = 64;

/** @typedef {{step: () => unknown, first?: Uint8ClampedArray}} Run What draws the next frame, and the first frame's pixels. */
/** @typedef {{createCanvas: Function, loadImage: Function, png: (canvas: object) => Buffer}} Library */

const skia = require('skia-canvas');

/** @type {Library[]} */
const libraries = [
  ...['onionskin-canvas', '@napi-rs/canvas'].map((name) => ({ ...require(name), png: (canvas) => canvas.toBuffer('image/png') })),
  { ...skia, createCanvas: (width, height) => Object.assign(new skia.Canvas(width, height), { gpu: false }), png: (canvas) => canvas.toBufferSync('png') },
];

/**
 * @param {Library} library
 * @param {number} frames How many different ones it has.
 * @param {string} page One that `script.rs` wrote, which reads a pixel after each frame.
 * @returns {Promise<Run>} It has been through its frames once, so that they are compiled.
 */
async function start(library, frames, page) {
  const html = fs.readFileSync(page, 'utf8');
  const [, width, height] = html.match(/<canvas[^>]* width="(\d+)" height="(\d+)"/);
  const canvas = library.createCanvas(Number(width), Number(height));
  const image = await library.loadImage(fs.readFileSync(path.join(page, '../sheet.png')));
  let next;
  const scope = {
    ctx: canvas.getContext('2d'),
    document: { createElement: () => library.createCanvas(300, 150) },
    requestAnimationFrame: (callback) => { next = callback; },
    DOMMatrix: library.DOMMatrix,
    Path2D: library.Path2D,
    image,
  };
  const [, script] = html.match(/image\.onload = \(\) => \{([^]*)\};\s*image\.src/);
  // The comment keeps V8 from sharing what it learns of one library's objects with the next.
  new Function(...Object.keys(scope), `${script} // ${libraries.indexOf(library)}`)(...Object.values(scope));
  next();
  const first = scope.ctx.getImageData(0, 0, canvas.width, canvas.height).data;
  for (let frame = 1; frame < Math.min(frames, MOST_WARMED); frame++) next();
  return { step: () => next(), first };
}

/** @param {Library} library @returns {Run} Each step makes a chart of bars and lines, as a PNG. */
function chart(library) {
  const { Chart } = require('chart.js/auto');
  const labels = Array.from({ length: 24 }, (_, hour) => `${hour}:00`);
  let count = 0;
  const step = () => {
    count += 1;
    const series = (type, phase, color) => ({ type, label: `Series ${phase}`, backgroundColor: color, borderColor: color, data: labels.map((_, i) => 50 + 40 * Math.sin(i / 3 + phase + count)) });
    const canvas = library.createCanvas(800, 600);
    const drawn = new Chart(canvas.getContext('2d'), {
      data: { labels, datasets: [series('line', 1, 'crimson'), series('line', 2, 'seagreen'), series('bar', 3, 'steelblue')] },
      options: { animation: false, responsive: false },
    });
    const png = library.png(canvas);
    drawn.destroy();
    return png;
  };
  return { step };
}

/**
 * @param {() => void} step
 * @param {number} least How long to go on for.
 * @returns {Promise<number>} The processor time of a step, on all threads.
 */
async function time(step, least) {
  // The others free their memory only between tasks.
  await new Promise(setImmediate);
  const before = process.cpuUsage();
  for (let steps = 0, goal = 1; ; goal = Math.ceil(goal * 1.5)) {
    for (; steps < goal; steps++) step();
    const { user, system } = process.cpuUsage(before);
    if ((user + system) * 1000 >= least) return ((user + system) * 1000) / steps;
  }
}

/** @param {Uint8ClampedArray} one @param {Uint8ClampedArray} other @returns {boolean} Whether under 2% of their bytes are over 32 levels apart. */
function isAlike(one, other) {
  let far = 0;
  for (let i = 0; i < one.length; i++) if (Math.abs(one[i] - other[i]) > 32) far += 1;
  return far < one.length / 50;
}

/**
 * @param {string} name
 * @param {(library: Library) => Promise<Run> | Run} begin
 * @param {number} units How many are in a step.
 * @param {number} [length] How long one timing lasts, at least. Warming up takes three.
 */
async function race(name, begin, units, length = 2e7) {
  const runs = await Promise.all(libraries.map(begin));
  const least = runs.map(() => Infinity);
  for (const run of runs) await time(run.step, 3 * length);
  for (let round = 0; round < rounds; round++) {
    for (const [i, run] of runs.entries()) least[i] = Math.min(least[i], await time(run.step, length));
  }
  const agrees = runs.map((run) => !run.first || isAlike(run.first, runs[0].first));
  // A library that draws another picture is marked, and still counts.
  const ratio = Math.min(...least.slice(1)) / least[0];
  const cells = least.map((ns, i) => Math.round(ns / units).toLocaleString('en-US') + (agrees[i] ? '' : ' (other picture)'));
  console.log(`| ${name} | ${cells.join(' | ')} | ${ratio.toFixed(2)} |`);
  return ratio;
}

async function main() {
  console.log('| Row | onionskin-canvas ns | @napi-rs/canvas ns | skia-canvas ns | Ratio |\n|---|--:|--:|--:|--:|');
  const ratios = [];
  for (const line of fs.readFileSync(path.join(folder, 'rows.tsv'), 'utf8').split('\n').filter(Boolean)) {
    const [name, page, frames, units] = line.split('\t');
    ratios.push(await race(name, (library) => start(library, Number(frames), page), units / frames));
  }
  await race('Chart.js to PNG, 800x600', chart, 1, 4e8);
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`\nThe ${ratios.length} page rows: geometric mean ${mean.toFixed(2)}x, least ${Math.min(...ratios).toFixed(2)}x.`);
}

main();
