// `DOMPoint`, `DOMRect` and `DOMMatrix`.
import { expose, exposeClasses, host } from '../core/host.js';

const { atan2, cos, hypot, sin, tan } = host.math;
const RADIANS = Math.PI / 180;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** Where the members of a 2D matrix lie among the sixteen, which go column by column. */
const FLAT = { a: 0, b: 1, c: 4, d: 5, e: 12, f: 13 };
const FLAT_INDICES = Object.values(FLAT);
const NAMES = IDENTITY.map((_, i) => `m${(i >> 2) + 1}${(i & 3) + 1}`);
const VALUES = Symbol('values');

export class DOMPoint {
  constructor(x = 0, y = 0, z = 0, w = 1) { Object.assign(this, { x: +x, y: +y, z: +z, w: +w }); }
  static fromPoint({ x, y, z, w } = {}) { return new DOMPoint(x, y, z, w); }
  matrixTransform(matrix) { return DOMMatrix.fromMatrix(matrix).transformPoint(this); }
  toJSON() { return { ...this }; }
}

/**
 * @param {DOMRect} rectangle
 * @param {'width' | 'height'} side That of a box may be a getter, which reports a guess and is never negative.
 * @returns {number} How far the rectangle reaches back from its origin.
 */
const backwards = (rectangle, side) => Math.min(0, Object.getOwnPropertyDescriptor(rectangle, side)?.value ?? 0);

export class DOMRect {
  constructor(x = 0, y = 0, width = 0, height = 0) { Object.assign(this, { x: +x, y: +y, width: +width, height: +height }); }
  static fromRect({ x, y, width, height } = {}) { return new DOMRect(x, y, width, height); }
  get left() { return this.x + backwards(this, 'width'); }
  get top() { return this.y + backwards(this, 'height'); }
  get right() { return this.x + Math.max(0, this.width); }
  get bottom() { return this.y + Math.max(0, this.height); }
  toJSON() { return { ...this, left: this.left, top: this.top, right: this.right, bottom: this.bottom }; }
}

/**
 * @param {DOMMatrix2DInit} [init] With `a` to `f`, or `m11` and the like, or both.
 * @returns {number[]} Its six numbers.
 */
export function sixNumbers(init) {
  if (init !== undefined && typeof init !== 'object') throw new TypeError('a matrix must be an object');
  return Object.entries(FLAT).map(([letter, index]) => {
    const given = [init?.[letter], init?.[NAMES[index]]].filter((value) => value !== undefined).map((value) => +value);
    if (new Set(given).size > 1) throw new TypeError(`${letter} and ${NAMES[index]} differ`);
    return given.at(-1) ?? IDENTITY[index];
  });
}

/** @param {number[]} six @returns {number[]} */
const sixteen = (six) => IDENTITY.map((value, i) => six[FLAT_INDICES.indexOf(i)] ?? value);
/** @param {number[]} m @param {number[]} vector @returns {number[]} */
const apply = (m, [x, y, z, w]) => [0, 1, 2, 3].map((row) => m[row] * x + m[4 + row] * y + m[8 + row] * z + m[12 + row] * w);
/** @param {number[]} m @returns {number[][]} */
const columns = (m) => [0, 4, 8, 12].map((start) => m.slice(start, start + 4));
/** @param {number[]} left @param {number[]} right */
const product = (left, right) => columns(right).flatMap((column) => apply(left, column));

/** @param {number[]} m @returns {number[]} By cofactors; all NaN when there is none. */
function inverse(m) {
  const cofactor = (column, row) => {
    const [p, q, r] = columns(m).toSpliced(column, 1).map((values) => values.toSpliced(row, 1));
    const minor = p[0] * (q[1] * r[2] - q[2] * r[1]) - p[1] * (q[0] * r[2] - q[2] * r[0]) + p[2] * (q[0] * r[1] - q[1] * r[0]);
    return (column + row) % 2 ? -minor : minor;
  };
  const determinant = [0, 1, 2, 3].reduce((sum, row) => sum + m[row] * cofactor(0, row), 0);
  return m.map((_, i) => (determinant ? cofactor(i & 3, i >> 2) / determinant + 0 : NaN));
}

/** @param {number} degrees @returns {number[]} Its sine and cosine, exact at right angles. */
function sineAndCosine(degrees) {
  const pair = [sin(degrees * RADIANS), cos(degrees * RADIANS)];
  return degrees % 90 === 0 ? pair.map((value) => Math.round(value) + 0) : pair;
}

/** The functions of a CSS transform list, as changes to a matrix. Angles are in degrees. */
const CSS_FUNCTIONS = {
  matrix: (m, ...values) => m.multiplySelf(new DOMMatrix(values)),
  matrix3d: (m, ...values) => m.multiplySelf(new DOMMatrix(values)),
  translate: (m, x, y) => m.translateSelf(x, y),
  translate3d: (m, x, y, z) => m.translateSelf(x, y, z),
  translatex: (m, x) => m.translateSelf(x),
  translatey: (m, y) => m.translateSelf(0, y),
  scale: (m, x, y) => m.scaleSelf(x, y),
  scalex: (m, x) => m.scaleSelf(x, 1),
  scaley: (m, y) => m.scaleSelf(1, y),
  rotate: (m, angle) => m.rotateSelf(angle),
  skewx: (m, angle) => m.skewXSelf(angle),
  skewy: (m, angle) => m.skewYSelf(angle),
};
const CSS_UNITS = { '': 1, px: 1, deg: 1, rad: 1 / RADIANS, grad: 0.9, turn: 360 };

export class DOMMatrixReadOnly {
  constructor(init = IDENTITY) {
    this[VALUES] = [...IDENTITY];
    if (typeof init === 'string') this[VALUES] = new DOMMatrix().setMatrixValue(init)[VALUES];
    else if (init.length === 6 || init.length === 16) this[VALUES] = [...(init.length === 6 ? sixteen(init) : init)].map(Number);
    else throw new TypeError('a matrix takes 6 or 16 numbers');
  }

  static fromMatrix(init) {
    const flat = sixteen(sixNumbers(init));
    return new this(flat.map((value, i) => init?.[NAMES[i]] ?? value));
  }

  static fromFloat32Array(values) { return new this(values); }
  static fromFloat64Array(values) { return new this(values); }
  get is2D() { return this[VALUES].every((value, i) => FLAT_INDICES.includes(i) || value === IDENTITY[i]); }
  get isIdentity() { return this[VALUES].every((value, i) => value === IDENTITY[i]); }
  scaleNonUniform(x = 1, y = 1) { return this.scale(x, y); }
  flipX() { return this.scale(-1, 1); }
  flipY() { return this.scale(1, -1); }
  inverse() { return new DOMMatrix(inverse(this[VALUES])); }
  toFloat32Array() { return new Float32Array(this[VALUES]); }
  toFloat64Array() { return new Float64Array(this[VALUES]); }
  toString() { return this.is2D ? `matrix(${sixNumbers(this).join(', ')})` : `matrix3d(${this[VALUES].join(', ')})`; }
  toJSON() { return Object.fromEntries([...Object.keys(FLAT), ...NAMES, 'is2D', 'isIdentity'].map((name) => [name, this[name]])); }

  transformPoint(point) {
    const { x, y, z, w } = DOMPoint.fromPoint(point);
    return new DOMPoint(...apply(this[VALUES], [x, y, z, w]));
  }
}

export class DOMMatrix extends DOMMatrixReadOnly {
  #become(values) {
    this[VALUES] = values;
    return this;
  }

  #times(values) { return this.#become(product(this[VALUES], values)); }
  multiplySelf(other) { return this.#times(DOMMatrix.fromMatrix(other)[VALUES]); }
  preMultiplySelf(other) { return this.#become(product(DOMMatrix.fromMatrix(other)[VALUES], this[VALUES])); }
  invertSelf() { return this.#become(inverse(this[VALUES])); }
  translateSelf(x = 0, y = 0, z = 0) { return this.#times(IDENTITY.toSpliced(12, 3, +x, +y, +z)); }
  scale3dSelf(scale = 1, x = 0, y = 0, z = 0) { return this.scaleSelf(scale, scale, scale, x, y, z); }
  skewXSelf(angle = 0) { return this.#times(IDENTITY.with(FLAT.c, tan(angle * RADIANS))); }
  skewYSelf(angle = 0) { return this.#times(IDENTITY.with(FLAT.b, tan(angle * RADIANS))); }
  rotateFromVectorSelf(x = 0, y = 0) { return this.rotateSelf(atan2(y, x) / RADIANS); }

  scaleSelf(sx = 1, sy = sx, sz = 1, x = 0, y = 0, z = 0) {
    return this.translateSelf(x, y, z).#times(IDENTITY.with(0, +sx).with(5, +sy).with(10, +sz)).translateSelf(-x, -y, -z);
  }

  rotateSelf(aboutX = 0, aboutY = undefined, aboutZ = undefined) {
    if (aboutY === undefined && aboutZ === undefined) return this.rotateAxisAngleSelf(0, 0, 1, aboutX);
    return this.rotateAxisAngleSelf(0, 0, 1, aboutZ).rotateAxisAngleSelf(0, 1, 0, aboutY).rotateAxisAngleSelf(1, 0, 0, aboutX);
  }

  rotateAxisAngleSelf(ax = 0, ay = 0, az = 0, angle = 0) {
    const length = hypot(ax, ay, az);
    if (!length) return this;
    const [x, y, z] = [ax / length, ay / length, az / length];
    const [s, c] = sineAndCosine(angle);
    const diagonal = (v) => v * v + c * (1 - v * v);
    const t = 1 - c;
    return this.#times([
      diagonal(x), t * x * y + s * z, t * x * z - s * y, 0,
      t * x * y - s * z, diagonal(y), t * y * z + s * x, 0,
      t * x * z + s * y, t * y * z - s * x, diagonal(z), 0,
      0, 0, 0, 1,
    ]);
  }

  setMatrixValue(text) {
    const matrix = new DOMMatrix();
    const amount = (word) => parseFloat(word) * CSS_UNITS[/[a-z%]*$/.exec(word.trim())[0]];
    const rest = text.toLowerCase().replace(/(\w+)\(([^()]*)\)/g, (call, name, args) => {
      const values = args.split(',').map(amount);
      return !values.includes(NaN) && CSS_FUNCTIONS[name]?.(matrix, ...values) ? '' : call;
    });
    if (!['', 'none'].includes(rest.trim())) throw new DOMException(`cannot read the transform ${text}`, 'SyntaxError');
    return this.#become(matrix[VALUES]);
  }
}

for (const [name, index] of [...Object.entries(FLAT), ...NAMES.map((member, i) => [member, i])]) {
  const get = function () { return this[VALUES][index]; };
  Object.defineProperty(DOMMatrixReadOnly.prototype, name, { get });
  Object.defineProperty(DOMMatrix.prototype, name, { get, set(value) { this[VALUES][index] = +value; } });
}
for (const name of ['multiply', 'translate', 'scale', 'scale3d', 'rotate', 'rotateFromVector', 'rotateAxisAngle', 'skewX', 'skewY']) {
  expose({ [name](...args) { return new DOMMatrix(this[VALUES])[`${name}Self`](...args); } }, DOMMatrixReadOnly.prototype);
}

exposeClasses({ DOMPoint, DOMRect, DOMMatrix, DOMMatrixReadOnly });
expose({ DOMPointReadOnly: DOMPoint, DOMRectReadOnly: DOMRect, WebKitCSSMatrix: DOMMatrix });
