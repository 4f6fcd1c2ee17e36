// Only compiled: the declarations, as CommonJS and Jest use them.
import globals = require('@jest/globals');
import canvas = require('onionskin-canvas');

test('matches', async () => {
  await expect(new canvas.Canvas(8, 8)).toMatchGolden('hint', { ignore: [[0, 0, 4, 4]] });
  await globals.expect(new canvas.Canvas(8, 8)).toMatchGolden({ tolerance: 1 });
});
