/* global expect, test */

test('draws a badge', async () => {
  document.body.innerHTML = '<canvas width="64" height="32"></canvas>';
  const canvas = document.querySelector('canvas');
  const ctx = canvas.getContext('2d');
  ctx.fillStyle = 'seagreen';
  ctx.fillRect(4, 4, 56, 24);
  await expect(canvas).toMatchGolden();
});
