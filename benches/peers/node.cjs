// Times onionskin-canvas beside @napi-rs/canvas and skia-canvas, taking turns in one process.
// Usage: node node.cjs FOLDER [ROUNDS]. Each line of FOLDER/rows.tsv has a row's name, its page,
// and how many frames and units make one pass over it.
'use strict';

const fs = require('node:fs');
const path = require('node:path');

const [folder, rounds = 3] = process.argv.slice(2);
/** How long one timing lasts, at least. */
const ENOUGH_NS = 2e7;

/** @typedef {{createCanvas: Function, loadImage: Function, png: (canvas: object) => Buffer}} Library */

const skia = require('skia-canvas');

/** @type {Library[]} */
const libraries = [
  ...['onionskin-canvas', '@napi-rs/canvas'].map((name) => ({ ...require(name), png: (canvas) => canvas.toBuffer('image/png') })),
  { ...skia, createCanvas: (width, height) => Object.assign(new skia.Canvas(width, height), { gpu: false }), png: (canvas) => canvas.toBufferSync('png') },
];

/**
 * @param {Library} library
 * @param {string} page One that `script.rs` wrote, which reads a pixel after each frame.
 * @returns {Promise<() => void>} What draws its next frame.
 */
async function start(library, page) {
  const html = fs.readFileSync(page, 'utf8');
  const [, width, height] = html.match(/<canvas[^>]* width="(\d+)" height="(\d+)"/);
  const canvas = library.createCanvas(Number(width), Number(height));
  const image = await library.loadImage(fs.readFileSync(path.join(page, '../sheet.png')));
  let next;
  const scope = {
    document: { getElementById: () => canvas, createElement: () => library.createCanvas(300, 150) },
    requestAnimationFrame: (callback) => { next = callback; },
    DOMMatrix: library.DOMMatrix,
    Path2D: library.Path2D,
    image,
  };
  const [, script] = html.match(/image\.onload = \(\) => \{([^]*)\};\s*image\.src/);
  // The comment keeps V8 from sharing what it learns of one library's objects with the next.
  new Function(...Object.keys(scope), `${script} // ${libraries.indexOf(library)}`)(...Object.values(scope));
  return () => next();
}

/** @param {Library} library @returns {() => Buffer} What makes a chart of bars and lines, as a PNG. */
function chart(library) {
  const { Chart } = require('chart.js/auto');
  const labels = Array.from({ length: 24 }, (_, hour) => `${hour}:00`);
  let count = 0;
  return () => {
    count += 1;
    const series = (type, phase, color) => ({ type, label: `Series ${phase}`, backgroundColor: color, borderColor: color, data: labels.map((_, i) => 50 + 40 * Math.sin(i / 3 + phase + count)) });
    const canvas = library.createCanvas(800, 600);
    const drawn = new Chart(canvas.getContext('2d'), {
      data: { labels, datasets: [series('line', 1, 'crimson'), series('line', 2, 'seagreen'), series('bar', 3, 'steelblue')] },
      options: { animation: false, responsive: false, font: { family: 'Liberation Sans' } },
    });
    const png = library.png(canvas);
    drawn.destroy();
    return png;
  };
}

/**
 * @param {() => void} step
 * @param {number} steps How many make one pass.
 * @param {number} [least] How long to go on for.
 * @returns {Promise<number>} The processor time of a pass, on all threads.
 */
async function time(step, steps, least = ENOUGH_NS) {
  // The others free their memory only between tasks.
  await new Promise(setImmediate);
  const before = process.cpuUsage();
  for (let passes = 1; ; passes++) {
    for (let i = 0; i < steps; i++) step();
    const { user, system } = process.cpuUsage(before);
    if ((user + system) * 1000 >= least) return ((user + system) * 1000) / passes;
  }
}

/**
 * @param {string} name
 * @param {(library: Library) => Promise<() => void> | (() => void)} begin
 * @param {{steps: number, units: number, warming?: number}} shape
 */
async function race(name, begin, { steps, units, warming = ENOUGH_NS }) {
  const runs = await Promise.all(libraries.map(begin));
  const least = runs.map(() => Infinity);
  for (const run of runs) await time(run, steps, warming);
  for (let round = 0; round < rounds; round++) {
    for (const [i, run] of runs.entries()) least[i] = Math.min(least[i], await time(run, steps, Math.max(ENOUGH_NS, warming / 4)));
  }
  const ratio = Math.min(...least.slice(1)) / least[0];
  console.log(`| ${name} | ${least.map((ns) => Math.round(ns / units).toLocaleString('en-US')).join(' | ')} | ${ratio.toFixed(2)} |`);
  return ratio;
}

async function main() {
  console.log('| Row | onionskin-canvas ns | @napi-rs/canvas ns | skia-canvas ns | Ratio |\n|---|--:|--:|--:|--:|');
  const ratios = [];
  for (const line of fs.readFileSync(path.join(folder, 'rows.tsv'), 'utf8').split('\n').filter(Boolean)) {
    const [name, page, steps, units] = line.split('\t');
    ratios.push(await race(name, (library) => start(library, page), { steps: Number(steps), units: Number(units) }));
  }
  await race('Chart.js to PNG, 800x600', chart, { steps: 1, units: 1, warming: 1e9 });
  const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
  console.log(`\nThe ${ratios.length} page rows: geometric mean ${mean.toFixed(2)}x, least ${Math.min(...ratios).toFixed(2)}x.`);
}

main();
