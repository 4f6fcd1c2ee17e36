import { animate } from 'onionskin-canvas';
import { expect, test } from 'vitest';
import { drawChart } from '../src/chart.js';
import { startSnow } from '../src/snow.js';

test('draws a bar for each value', async () => {
  const canvas = document.createElement('canvas');
  drawChart(canvas, [40, 120, 80]);
  await expect(canvas).toMatchGolden();
});

test('snow falls', async () => {
  await expect(animate(startSnow, { width: 160, height: 90, frames: 120 })).toMatchGolden();
});
