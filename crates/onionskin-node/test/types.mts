// Only compiled: the declarations, as an ES module uses them.
import canvas, { GlobalFonts, createCanvas, loadImage, openPage, type Canvas } from 'onionskin-canvas';

declare function drawInBrowser(ctx: CanvasRenderingContext2D): void;

const own: Canvas = canvas.createCanvas(8, 8);
const ctx = createCanvas(8, 8).getContext('2d');
drawInBrowser(ctx);
ctx.drawImage(await loadImage(own.toBuffer('image/jpeg', { quality: 0.5 })), 0, 0);
ctx.drawImage(own, 0, 0, 4, 4);
GlobalFonts.registerFromPath('pixel.ttf', 'Pixel');
// @ts-expect-error There is no PDF output.
own.toBuffer('application/pdf');

const page = await openPage('index.html', { window: [800, 600], allow: ['webgl'] });
const sum: number = await page.evaluate((a, b) => a + b, 1, 2);
await page.step(sum);
