/// <reference lib="dom" />
/// <reference types="node" />
import type { Readable } from 'node:stream';

// The canvas. Its classes are those of the standard, so code that is typed for a browser takes them.

export const version: string;

export type CanvasGradient = globalThis.CanvasGradient;
export const CanvasGradient: typeof globalThis.CanvasGradient;
export type CanvasPattern = globalThis.CanvasPattern;
export const CanvasPattern: typeof globalThis.CanvasPattern;
export type DOMMatrix = globalThis.DOMMatrix;
export const DOMMatrix: typeof globalThis.DOMMatrix;
export type DOMPoint = globalThis.DOMPoint;
export const DOMPoint: typeof globalThis.DOMPoint;
export type DOMRect = globalThis.DOMRect;
export const DOMRect: typeof globalThis.DOMRect;
export type ImageData = globalThis.ImageData;
export const ImageData: typeof globalThis.ImageData;
export type Path2D = globalThis.Path2D;
export const Path2D: typeof globalThis.Path2D;
export type TextMetrics = globalThis.TextMetrics;
export const TextMetrics: typeof globalThis.TextMetrics;

/** What can be drawn. The elements are those of jsdom or happy-dom, after {@link installCanvas}. */
export type Drawable = Canvas | Image | CanvasImageSource;

export interface CanvasRenderingContext2D extends globalThis.CanvasRenderingContext2D {
  readonly canvas: Canvas & HTMLCanvasElement;
  currentTransform: DOMMatrix;
  /** Sets `imageSmoothingEnabled` and `imageSmoothingQuality`. */
  patternQuality: 'fast' | 'nearest' | 'good' | 'bilinear' | 'best';
  readonly pixelFormat: 'RGBA32' | 'RGB24';
  createPattern(image: Drawable, repetition?: string | null): CanvasPattern | null;
  drawImage(image: Drawable, x: number, y: number): void;
  drawImage(image: Drawable, x: number, y: number, width: number, height: number): void;
  drawImage(image: Drawable, sx: number, sy: number, sw: number, sh: number, x: number, y: number, width: number, height: number): void;
}
export const CanvasRenderingContext2D: { prototype: CanvasRenderingContext2D; new (): never };
export { CanvasRenderingContext2D as Context2d };
export type SKRSContext2D = CanvasRenderingContext2D;

export type MimeType = 'image/png' | 'image/jpeg' | 'image/webp';
export type FileFormat = 'png' | 'jpeg' | 'webp';
/** For JPEG: `{quality}` from 0 to 1, or a number from 0 to 100. PNG and WebP are lossless. A PNG's `resolution` is in pixels to the inch. */
export type Quality = number | { quality?: number; resolution?: number; [other: string]: unknown };
type Callback<T> = (error: Error | null, result: T) => void;

export class Canvas {
  /** 300 by 150 unless told. A size past the limits throws a `RangeError`. */
  constructor(width?: number, height?: number, type?: 'image');
  /** Assigning either clears the canvas and resets its context. */
  width: number;
  height: number;
  readonly stride: number;
  readonly type: 'image';
  getContext(kind: '2d', options?: CanvasRenderingContext2DSettings & { pixelFormat?: 'RGBA32' | 'RGB24' }): CanvasRenderingContext2D;

  /** `raw` is premultiplied BGRA. */
  toBuffer(type?: MimeType | 'raw', quality?: Quality): Buffer;
  toBuffer(callback: Callback<Buffer>, type?: MimeType | 'raw', quality?: Quality): void;
  /** Encodes the canvas as it is now, on another thread. */
  encode(format: FileFormat, quality?: Quality): Promise<Buffer>;
  encodeSync(format: FileFormat, quality?: Quality): Buffer;
  encodeStream(format: FileFormat, quality?: Quality): ReadableStream<Buffer>;
  /** The pixels, as premultiplied RGBA. */
  data(): Buffer;
  toDataURL(type?: MimeType, quality?: number): string;
  toDataURL(callback: Callback<string>): void;
  toDataURL(type: MimeType, callback: Callback<string>): void;
  toDataURL(type: MimeType, quality: Quality, callback: Callback<string>): void;
  toDataURLAsync(type?: MimeType, quality?: number): Promise<string>;
  toBlob(callback: (blob: Blob | null) => void, type?: MimeType, quality?: number): void;
  convertToBlob(options?: { type?: MimeType; quality?: number }): Promise<Blob>;
  createPNGStream(options?: Quality): PNGStream;
  createJPEGStream(options?: Quality): JPEGStream;
}

export class PNGStream extends Readable {}
export class JPEGStream extends Readable {}

export function createCanvas(width?: number, height?: number, type?: 'image'): Canvas;
export function createImageData(width: number, height: number): ImageData;
export function createImageData(data: Uint8ClampedArray, width: number, height?: number): ImageData;

/** A path, a `file:`, `data:` or `http:` URL, or a file's bytes. */
export type ImageSource = string | URL | ArrayBuffer | ArrayBufferView;

export class Image {
  constructor(width?: number, height?: number);
  /** All but a download has loaded when the assignment returns. With no `onerror`, a failure is a warning. */
  src: ImageSource;
  width: number;
  height: number;
  readonly naturalWidth: number;
  readonly naturalHeight: number;
  readonly complete: boolean;
  onload: (() => void) | null;
  onerror: ((error: Error) => void) | null;
  decode(): Promise<void>;
}

export function loadImage(source: ImageSource | Image | Blob | Readable): Promise<Image>;

/** What is left out is taken from the font's file. */
export interface FontDescriptors {
  weight?: string | number;
  style?: string;
  stretch?: string;
  unicodeRange?: string;
}

/** Adds a font for every canvas of this thread. The machine's own fonts are never used. */
export function registerFont(path: string | URL, face: FontDescriptors & { family: string }): void;
export function deregisterAllFonts(): void;

export interface FontKey {}

export const GlobalFonts: {
  readonly families: { family: string }[];
  /** A font that cannot be used gives `null`, and a warning that says why. */
  register(font: ArrayBuffer | ArrayBufferView, family?: string, descriptors?: FontDescriptors): FontKey | null;
  registerFromPath(path: string | URL, family?: string, descriptors?: FontDescriptors): FontKey | null;
  loadFontsFromDir(folder: string): number;
  has(family: string): boolean;
  setAlias(family: string, alias: string): boolean;
  remove(key: FontKey): boolean;
  removeBatch(keys: FontKey[]): number;
  removeAll(): number;
};

// Golden tests.

/** Frames by number, or as text such as `'0,59,100..110'`. */
export type Frames = number[] | string;

export interface GoldenOptions {
  /** Lets each channel be off by this many levels. */
  tolerance?: number;
  /** Lets this many pixels of a frame be off by more. */
  toleratePixels?: number;
  /** Rectangles to leave out of the comparison. */
  ignore?: [x: number, y: number, width: number, height: number][];
  /** Checks or records only these frames. */
  only?: Frames;
  /** The frames to store as PNGs. Default: the first, middle and last. */
  keyFrames?: Frames;
  /** How many kilobytes the calls and their files may take. */
  budget?: number;
  /** Records even though nothing is drawn. */
  allow?: 'blank';
  /** The golden's folder. Default: `__goldens__/FILE/TEST` beside the test. */
  golden?: string | URL;
  /** Where a failure's pictures and report go. Default: `node_modules/.cache/onionskin`. */
  report?: string | URL;
}

export interface GoldenMatchers {
  /** Holds a canvas, every frame so far of a page, or every frame of an animation against its golden. Await it. */
  toMatchGolden(options?: GoldenOptions): Promise<void>;
  toMatchGolden(hint: string, options?: GoldenOptions): Promise<void>;
}

export interface AnimationOptions {
  /** The size of the canvas that `start` is given. Default: 300 by 150. */
  width?: number;
  height?: number;
  /** Default: 300. */
  frames?: number;
  /** Default: 60. */
  fps?: number;
  /** For `Math.random`. Default: 0. */
  seed?: number;
  /** Called as each frame begins, to give input. */
  onFrame?(frame: number): unknown;
}

/** Something for `toMatchGolden` to run. */
export class Animation {
  #private;
  private constructor();
}

/**
 * An animation on the virtual clock. While it runs, timers, `requestAnimationFrame`, `performance.now`, `Date` and
 * `Math.random` are that clock's.
 * @param start Starts it afresh, on the canvas that it is given or on one that it returns. A failure calls it again.
 */
export function animate(start: (canvas: Canvas & HTMLCanvasElement) => unknown, options?: AnimationOptions): Animation;

/** Gives the `<canvas>` and `<img>` of a jsdom or happy-dom window real pixels. The setup files do this. */
export function installCanvas(window: object): void;

// Pages.

/** The flags of the `onionskin` command. */
export interface PageOptions {
  /** For `Math.random`. Default: 0. */
  seed?: number;
  /** Default: 60. */
  fps?: number;
  /** An input script's file. */
  input?: string | URL;
  /** The folder that the page's `/` means. Default: the page's own. */
  root?: string | URL;
  /** A selector for the canvas to capture. */
  canvas?: string;
  /** Captures every visible canvas that it matches, layered. */
  stack?: boolean;
  /** A CSS colour to put behind the picture. */
  background?: string;
  /** The kinds of error to accept, such as `'webgl'`, or `'all'`. */
  allow?: string | string[];
  /** URLs to serve from files or folders. */
  map?: Record<string, string | URL>;
  /** The files of scripts to run before the page's own. */
  init?: string | URL | (string | URL)[];
  /** The files of fonts for what others lack, such as emoji. */
  font?: string | URL | (string | URL)[];
  /** Default: 1280 by 720. */
  window?: [width: number, height: number] | string;
  /** The page's `devicePixelRatio`. Default: 1. */
  dpr?: number;
  /** Gives the page a touch screen. */
  touch?: boolean;
  /** The canvas's CSS size. */
  canvasSize?: [width: number, height: number] | string;
  /** The seconds of processor time that loading, or one frame, may take. Default: 30. */
  timeout?: number;
  /** MiB for V8's heap, and again for canvases, images and fonts. With typed arrays, the page may take about three times this. Default: 1024. */
  maxMemory?: number;
  /** MiB of call stack. Default: 6. */
  maxStack?: number;
  /** For drawing. The pixels are the same. */
  threads?: number;
  /** Receives each line that the page logs. Default: `console.log`. */
  onConsole?(line: string): void;
}

/**
 * A page whose clock stands still between steps. Input arrives with the next frame, and positions are from the
 * canvas's top left corner. A call rejects if the page has had an error during it.
 */
export interface Page {
  /** How many frames have run. */
  readonly frames: number;
  step(frames?: number): Promise<void>;
  /** Steps until the condition holds in the page, and gives how many frames that took. It fails after `frames`, by default 600. */
  until(condition: string | ((...args: any[]) => unknown), options?: { frames?: number; args?: unknown[] }): Promise<number>;
  /** Runs in the page, and so sees its globals and none of the test's variables. Arguments and the result are copied. */
  evaluate<T = any>(expression: string): Promise<T>;
  evaluate<T, Args extends unknown[]>(code: (...args: Args) => T, ...args: Args): Promise<Awaited<T>>;

  /** Holds a key down for one frame, or for `frames`. Keys are `KeyboardEvent.code` names. */
  press(key: string, options?: { frames?: number }): Promise<void>;
  keyDown(key: string): Promise<void>;
  keyUp(key: string): Promise<void>;
  type(text: string): Promise<void>;
  click(x: number, y: number, button?: 'left' | 'right' | 'middle'): Promise<void>;
  click(selector: string): Promise<void>;
  tap(x: number, y: number): Promise<void>;
  tap(selector: string): Promise<void>;
  mouseMove(x: number, y: number): Promise<void>;
  mouseMove(selector: string): Promise<void>;
  mouseDown(x: number, y: number, button?: 'left' | 'right' | 'middle'): Promise<void>;
  mouseUp(x: number, y: number, button?: 'left' | 'right' | 'middle'): Promise<void>;
  /** Any line of an input script, without its frame: `'wheel 400 200 100'`. */
  input(action: string): Promise<void>;

  /** The picture as it is now, as a PNG. */
  screenshot(): Promise<Buffer>;
  /** The setup files close what is left open after each test file. */
  close(): Promise<void>;
  [Symbol.asyncDispose](): Promise<void>;
}

/**
 * Loads a page, and runs no frame. Unlike the command it is no sandbox: the page has the test's own rights.
 * @param address An HTML file, perhaps with a query and a fragment.
 */
export function openPage(address: string | URL, options?: PageOptions): Promise<Page>;
