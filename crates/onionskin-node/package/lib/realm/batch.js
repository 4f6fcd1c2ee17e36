// Queues the calls that draw, as numbers in shared memory, for src/engine/batch.rs to make together.
//
// Only a call that cannot throw and needs no conversion is queued. Any other goes straight to its
// native function, which first empties the queue, so that nothing can tell the two apart.

const { Float64Array, Int32Array, Set, Uint8Array } = globalThis;

/** The places in `marks`. */
const END = 0;
const LIMIT = 1;
const TEXT_END = 2;
const TEXT_LIMIT = 3;
/** In a call's head, what its first argument is. */
const OBJECT_FIRST = 1 << 4;
const TEXT_FIRST = 2 << 4;
/** The roles of objects. */
const CONTEXT = 1;
const PATH = 2;
const PICTURE = 4;
const PAINT = 8;

const LONGEST_TEXT = 128;
const MOST_KNOWN = 1000;

/** Methods that take only numbers, and how many. */
const OF_NUMBERS = {
  __proto__: null,
  save: 0, restore: 0, beginPath: 0, closePath: 0, resetTransform: 0, rotate: 1, translate: 2, scale: 2, moveTo: 2, lineTo: 2,
  fillRect: 4, strokeRect: 4, clearRect: 4, rect: 4, quadraticCurveTo: 4, bezierCurveTo: 6, transform: 6, setTransform: 6,
};
/** Methods with radii, which must not be negative: how many numbers, the first and last radius, and whether a flag may follow. */
const OF_RADII = { __proto__: null, arc: [5, 2, 2, true], ellipse: [7, 2, 3, true], arcTo: [5, 4, 4, false] };
const NUMERIC = ['globalAlpha', 'lineWidth', 'miterLimit', 'lineDashOffset', 'shadowBlur', 'shadowOffsetX', 'shadowOffsetY'];

/**
 * @param {{key: symbol, numbers: ArrayBuffer, letters: ArrayBuffer, marks: ArrayBuffer, roles: ArrayBuffer}} shared
 * @param {boolean} namesLines If so, text is not queued until it has had its chance to cause a warning.
 * @returns {(group: string, name: string, index: number, direct: Function) => Function | undefined} A native function's stand-in, if it can have one.
 */
export function createBatch(shared, namesLines) {
  const { key } = shared;
  const numbers = new Float64Array(shared.numbers);
  const letters = new Uint8Array(shared.letters);
  const marks = new Int32Array(shared.marks);
  const roles = new Uint8Array(shared.roles);

  /** @param {any} object @param {number} role @returns {number} Its number if it has the role, or else 0. */
  function numberOf(object, role) {
    const number = object?.[key] ?? 0;
    return roles[number] & role ? number : 0;
  }

  /**
   * Starts a call, which counts only once `END` has been moved past it.
   * @param {unknown} receiver @param {number} role @param {number} head
   * @returns {number} Where its arguments go, or 0 if it cannot be queued.
   */
  function begin(receiver, role, head) {
    const number = numberOf(receiver, role);
    const at = marks[END];
    if (number === 0 || at > marks[LIMIT]) return 0;
    numbers[at] = head;
    numbers[at + 1] = number;
    return at + 2;
  }

  /** @param {string} text @param {number} at @returns {boolean} Whether it was short ASCII, and there was room. */
  function putText(text, at) {
    const { length } = text;
    const start = marks[TEXT_END];
    if (length > LONGEST_TEXT || start > marks[TEXT_LIMIT]) return false;
    for (let i = 0; i < length; i++) {
      const code = text.charCodeAt(i);
      if (code > 127) return false;
      letters[start + i] = code;
    }
    numbers[at] = length;
    marks[TEXT_END] = start + length;
    return true;
  }

  /** @typedef {(head: number, direct: Function, ...details: any[]) => Function} Maker */

  /** @type {Maker} */
  const ofNumbers = (head, direct, role, count) => ({
    method() {
      const at = arguments.length === count ? begin(this, role, head + count) : 0;
      if (at === 0) return direct.apply(this, arguments);
      for (let i = 0; i < count; i++) {
        const value = arguments[i];
        if (typeof value !== 'number') return direct.apply(this, arguments);
        numbers[at + i] = value;
      }
      marks[END] = at + count;
    },
  }).method;

  /** @type {Maker} */
  const ofRadii = (head, direct, [count, firstRadius, lastRadius, hasFlag]) => ({
    method() {
      const total = hasFlag ? count + 1 : count;
      const at = arguments.length >= count ? begin(this, CONTEXT | PATH, head + total) : 0;
      if (at === 0) return direct.apply(this, arguments);
      for (let i = 0; i < count; i++) {
        const value = arguments[i];
        if (typeof value !== 'number' || (value < 0 && i >= firstRadius && i <= lastRadius)) return direct.apply(this, arguments);
        numbers[at + i] = value;
      }
      numbers[at + count] = arguments.length > count && arguments[count] ? 1 : 0;
      marks[END] = at + total;
    },
  }).method;

  /** @type {Maker} */
  const ofPath = (head, direct) => ({
    method(path) {
      const count = arguments.length;
      const number = count === 1 && typeof path === 'object' ? numberOf(path, PATH) : 0;
      const at = count === 0 || number !== 0 ? begin(this, CONTEXT, count === 0 ? head : head + OBJECT_FIRST + 1) : 0;
      if (at === 0) return direct.apply(this, arguments);
      numbers[at] = number;
      marks[END] = at + count;
    },
  }).method;

  /** @type {Maker} */
  const ofImage = (head, direct) => ({
    method(image) {
      const count = arguments.length;
      const number = count === 3 || count === 5 || count === 9 ? numberOf(image, PICTURE) : 0;
      const at = number === 0 ? 0 : begin(this, CONTEXT, head + OBJECT_FIRST + count);
      if (at === 0) return direct.apply(this, arguments);
      numbers[at] = number;
      for (let i = 1; i < count; i++) {
        const value = arguments[i];
        if (typeof value !== 'number') return direct.apply(this, arguments);
        numbers[at + i] = value;
      }
      marks[END] = at + count;
    },
  }).method;

  /** @type {Maker} */
  const ofText = (head, direct) => ({
    method(text, x, y, maxWidth) {
      const isPlain = typeof text === 'string' && typeof x === 'number' && typeof y === 'number' && maxWidth === undefined;
      const at = isPlain ? begin(this, CONTEXT, head + TEXT_FIRST + 3) : 0;
      if (at === 0 || !putText(text, at)) return direct.apply(this, arguments);
      numbers[at + 1] = x;
      numbers[at + 2] = y;
      marks[END] = at + 3;
    },
  }).method;

  /** @type {Maker} */
  const setsPlain = (head, direct, isFlag) => ({
    method(value) {
      const at = typeof value === 'number' || (isFlag && typeof value === 'boolean') ? begin(this, CONTEXT, head + 1) : 0;
      if (at === 0) return direct.apply(this, arguments);
      numbers[at] = +value;
      marks[END] = at + 1;
    },
  }).method;

  /** @type {Maker} */
  const setsText = (head, direct, isStyle, known = namesLines ? new Set() : null) => ({
    method(value) {
      const paint = isStyle && typeof value === 'object' ? numberOf(value, PAINT) : 0;
      const isText = typeof value === 'string' && (known === null || known.has(value));
      const at = paint !== 0 || isText ? begin(this, CONTEXT, head + (isText ? TEXT_FIRST : OBJECT_FIRST) + 1) : 0;
      if (at === 0 || (isText && !putText(value, at))) {
        if (known !== null && known.size < MOST_KNOWN && typeof value === 'string') known.add(value);
        return direct.apply(this, arguments);
      }
      if (!isText) numbers[at] = paint;
      marks[END] = at + 1;
    },
  }).method;

  return (group, name, index, direct) => {
    const head = index << 6;
    if (group === 'setters') {
      const isFlag = name === 'imageSmoothingEnabled';
      return isFlag || NUMERIC.includes(name) ? setsPlain(head, direct, isFlag) : setsText(head, direct, name.endsWith('Style'));
    }
    if (group !== 'contextMethods' && group !== 'pathMethods') return undefined;
    if (name in OF_NUMBERS) return ofNumbers(head, direct, group === 'pathMethods' ? CONTEXT | PATH : CONTEXT, OF_NUMBERS[name]);
    if (name in OF_RADII) return ofRadii(head, direct, OF_RADII[name]);
    if (name === 'fill' || name === 'stroke' || name === 'clip') return ofPath(head, direct);
    if (name === 'drawImage') return ofImage(head, direct);
    return (name === 'fillText' || name === 'strokeText') && !namesLines ? ofText(head, direct) : undefined;
  };
}
