// Works the HTML report in real Chromium. It is not part of `cargo test`, which leaves its sample:
//   cargo test -p onionskin-golden && node report.cjs target/tmp/report-sample/report/report.html
// Needs `chromium` on PATH and playwright-core where Node can find it.
const assert = require('node:assert/strict');
const { execFileSync } = require('node:child_process');
const { pathToFileURL } = require('node:url');
const { chromium } = require('playwright-core');

/** @param {import('playwright-core').Page} page */
async function check(page) {
  const shows = (selector, hasText) => page.locator(selector, { hasText }).first().waitFor({ timeout: 10000 });
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  const view = () => page.locator('#view').evaluate((canvas) => canvas.toDataURL());

  // Drawn text and commands stay text, and a translucent pixel's value is exact.
  await shows('#suspects', '</script><img');
  await shows('#command', '</script><img');
  assert.equal(await page.locator('img').count(), 0);
  const box = await page.locator('#view').boundingBox();
  const zoom = parseInt(await page.textContent('#zoom'), 10) / 100;
  await page.mouse.click(box.x + (box.width - 6) / 4 - 59.5 * zoom, box.y + box.height / 2 - 19.5 * zoom);
  await shows('#position', '(0, 0)');
  await shows('#values', /expected #ff8[02]0033/);
  await shows('#painters', 'fill_rect(0, 0, 120, 40)');

  // The next failure opens on its first differing frame and its worst pixel.
  await press('ArrowDown');
  await shows('#headline', '2500 of 3000 frames');
  await shows('#frame', /^frame 500$/);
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

  await press('ArrowRight');
  await shows('#frame', /^frame 501$/);
  await press(' ');
  await shows('#frame', /^frame 5[1-3]\d$/);
  await press(' ', 'Home');
  await shows('#frame', /^frame 500$/);
  const timeline = await page.locator('#timeline').boundingBox();
  await page.mouse.click(timeline.x + timeline.width - 1, timeline.y + 10);
  await shows('#frame', /^frame 2999$/);
}

(async () => {
  const browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium']).toString().trim() });
  try {
    const page = await browser.newPage({ viewport: { width: 1400, height: 800 } });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => errors.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || errors.push(request.url()));
    await page.goto(pathToFileURL(process.argv[2]).href);
    await check(page).finally(() => assert.deepEqual(errors, []));
    console.log('The report works.');
  } finally {
    await browser.close();
  }
})();
