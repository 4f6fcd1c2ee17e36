import { openPage } from 'onionskin-canvas';
import { expect, test } from 'vitest';

declare const game: { ready: boolean };

test('a jump scores', async () => {
  const page = await openPage('game/index.html?level=2', { seed: 1 });
  await page.until(() => game.ready);
  await page.press('Space');
  await page.step(60);
  expect(await page.evaluate('game.score')).toBe(10);
  await expect(page).toMatchGolden();
});
