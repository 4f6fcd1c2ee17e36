// Decimal rounding. As in ICU, it works on the shortest digits that name a number, so 1.005 rounds up.

/**
 * A number that is not negative: 0.`digits` times ten to the `point`. Zero has no digits.
 * @typedef {{digits: string, point: number}} Decimal
 */

/** @param {string} digits @param {number} point @returns {Decimal} */
function trimmed(digits, point) {
  const kept = digits.replace(/0+$/, '');
  return { digits: kept, point: kept ? point : 1 };
}

/** @param {number | bigint} size Finite and not negative. @returns {Decimal} */
export function toDecimal(size) {
  if (typeof size === 'bigint') return trimmed(`${size}`, `${size}`.length);
  const [mantissa, exponent] = size.toExponential().split('e');
  return trimmed(mantissa.replace('.', ''), Number(exponent) + 1);
}

/** @param {Decimal} decimal @param {number} power @returns {Decimal} Times ten to that power. */
export const shifted = ({ digits, point }, power) => trimmed(digits, point + power);

/**
 * @param {Decimal} decimal
 * @param {number} kept How many of its digits stay; it may be negative.
 * @param {string} mode A `roundingMode`.
 * @param {boolean} isNegative
 * @returns {Decimal}
 */
export function rounded(decimal, kept, mode, isNegative) {
  const { digits, point } = decimal;
  if (kept >= digits.length || !digits) return decimal;
  const [head, tail] = kept < 0 ? ['', '0'] : [digits.slice(0, kept), digits.slice(kept)];
  const way = mode.replace('half', '').toLowerCase();
  const outwards = { expand: true, trunc: false, ceil: !isNegative, floor: isNegative, even: head.at(-1) % 2 === 1 }[way];
  if (!(mode.startsWith('half') && tail !== '5' ? tail > '5' : outwards)) return trimmed(head, point);
  const raised = `${BigInt(head) + 1n}`;
  return trimmed(raised, point - kept + raised.length);
}

/** @param {Decimal} decimal @returns {string[]} The digits before the point, and those after. */
export function split({ digits, point }) {
  if (point <= 0) return ['0', '0'.repeat(-point) + digits];
  return [digits.slice(0, point).padEnd(point, '0'), digits.slice(point)];
}
