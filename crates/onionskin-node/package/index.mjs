import canvas from './index.cjs';

export default canvas;
export const {
  Canvas, CanvasGradient, CanvasPattern, CanvasRenderingContext2D, Context2d, DOMMatrix, DOMPoint, DOMRect, GlobalFonts, Image, ImageData,
  JPEGStream, PNGStream, Path2D, TextMetrics, animate, createCanvas, createImageData, deregisterAllFonts, installCanvas, loadImage, openPage,
  registerFont, version,
} = canvas;
