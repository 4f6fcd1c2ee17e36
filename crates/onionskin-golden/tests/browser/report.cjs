// Works HTML reports in real Chromium. It is not part of `cargo test`, which leaves a sample made by Rust scenes:
//   cargo test -p onionskin-golden && node report.cjs target/tmp/report-sample/report/report.html [OTHER.html...]
// Any other report, such as one of pages, gets the checks that hold for all.
// Needs `chromium` on PATH and playwright-core where Node can find it.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

/** @param {import('playwright-core').Page} page */
function controls(page) {
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ timeout: 60000 });
  return {
    shows,
    press: async (...keys) => { for (const key of keys) await page.keyboard.press(key); },
    view: () => page.locator('#view').evaluate((canvas) => canvas.toDataURL()),
    zoom: async () => parseInt(await page.textContent('#zoom'), 10) / 100,
    /** How many pixels of the view have this colour. */
    count: (rgb) => page.locator('#view').evaluate((canvas, wanted) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return new Uint32Array(data.buffer).filter((pixel) => pixel === wanted).length;
    }, new Uint32Array(Uint8Array.of(...rgb, 255).buffer)[0]),
    open: async (name) => {
      await page.locator('#failures button', { hasText: name }).first().click();
      await shows('#name', name);
    },
  };
}

/**
 * What holds for each failure of any report.
 * @param {import('playwright-core').Page} page
 */
async function checkEach(page) {
  const { shows, press, zoom, count } = controls(page);
  for (const button of await page.locator('#failures button').all()) {
    await button.click();
    if ((await button.textContent()).includes('did not run')) {
      await shows('#notes', /\w/);
      continue;
    }
    const [, first] = (await page.textContent('#headline')).match(/frame (\d+)/);
    await shows('#frame', new RegExp(`^frame ${first}$`));
    await shows('#summary', / off \(/);
    await press('4', 'd');
    assert.ok(await count([255, 0, 64]), 'Find goes to red pixels in the diff');
    await press('0', '2');

    const { x, y, width, height } = await page.locator('#view').boundingBox();
    await page.locator('#mix').fill('50');
    await page.mouse.move(x + width / 2, y + height / 2);
    await page.mouse.down();
    await page.mouse.move(x + width / 4, y + height / 2);
    await page.mouse.up();
    assert.equal(await page.inputValue('#mix'), '25', 'the divider is dragged');

    const before = await zoom();
    for (let turn = 0; turn < 30; turn++) await page.mouse.wheel(0, -10);
    const after = await zoom();
    assert.ok(after > before && after < before * 2, `a stroke on a trackpad zooms from ${before} to ${after}`);
    await page.click('[data-mode=side]');
    await press(' ');
    assert.equal(await page.textContent('#play'), 'Play', 'Space presses the focused button');
  }
}

/**
 * What `explaining.rs` put in the sample.
 * @param {import('playwright-core').Page} page
 */
async function checkSample(page) {
  const { shows, press, view, zoom, count, open } = controls(page);

  // Drawn text and commands stay text, and a translucent pixel's value is exact.
  await open('caption');
  await shows('#findings', '</script><img');
  await shows('#command', '</script><img');
  assert.equal(await page.locator('img').count(), 0);
  await press('1', '0');
  const box = await page.locator('#view').boundingBox();
  const scale = await zoom();
  await page.mouse.move(box.x + (box.width - 6) / 4 - 59.5 * scale, box.y + box.height / 2 - 19.5 * scale);
  await shows('#position', '(0, 0)');
  await shows('#values', /expected #ff8[02]0033/);
  await shows('#painters li:first-child', 'fill_rect(0, 0, 120, 40)');

  // A failure opens on its first differing frame and its worst pixel.
  await open('long');
  await shows('#headline', '2500 of 3000 frames');
  await shows('#frame', /^frame 500$/);
  await shows('#findings', 'added');
  await shows('#values', /#808080ff.*#808081ff/);
  await shows('#painters li:nth-child(1)', 'fill_rect(30, 12, 1, 1)');
  await shows('#painters li:nth-child(2)', 'since covered');
  await press('Shift+ArrowLeft');
  await shows('#values', /#808080ff.*#808080ff/);

  const looks = new Set();
  for (const key of ['1', '2', ']', '3', '[', '4', '+', '+']) {
    await press(key);
    looks.add(await view());
  }
  assert.equal(looks.size, 8, 'each view, mix and zoom looks different');
  await press('3', '0');
  assert.ok(await count([255, 0, 0]), 'no checks show through opaque pixels in the onion skin');

  await page.click('#next');
  await shows('#frame', /^frame 501$/);
  await page.click('#play');
  await shows('#frame', /^frame 5[1-5]\d$/);
  await press('Home');
  await shows('#frame', /^frame 499$/);
  await shows('#summary', 'No pixel differs');
  const timeline = await page.locator('#timeline').boundingBox();
  await page.mouse.click(timeline.x + timeline.width - 1, timeline.y + 10);
  await shows('#frame', /^frame 2999$/);

  // Two fingers zoom, and a view that is zoomed in follows the difference.
  await open('levels/one');
  await shows('#findings', /level\.rs:\d+ \(via cell.*draw_image\(atlas\.png.*removed/);
  await press('4', 'd');
  for (let frame = 13; frame < 30; frame++) {
    await press('ArrowRight');
    await shows('#frame', new RegExp(`^frame ${frame}$`));
    assert.ok(await count([255, 0, 64]), `the difference is in view in frame ${frame}`);
  }
  await press('0');
  const [before, touch] = [await zoom(), await page.context().newCDPSession(page)];
  for (const [type, gap] of [['touchStart', 40], ['touchMove', 60], ['touchMove', 80]]) {
    const touchPoints = [-1, 1].map((side) => ({ x: box.x + 300 + side * gap, y: box.y + 200 }));
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await shows('#zoom', new RegExp(`^${before * 200}%$`));
}

(async () => {
  const browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium']).toString().trim() });
  try {
    for (const file of process.argv.slice(2)) {
      const page = await browser.newPage({ viewport: { width: 1400, height: 800 }, hasTouch: true });
      const errors = [];
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('request', (request) => request.isNavigationRequest() || errors.push(request.url()));
      await page.goto(pathToFileURL(file).href);
      const checks = checkEach(page).then(() => file.includes('report-sample') && checkSample(page));
      await checks.finally(() => assert.deepEqual(errors, []));
      await page.close();
      console.log(`${file} works.`);
    }
  } finally {
    await browser.close();
  }
})();
