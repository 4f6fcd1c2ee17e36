// Numbers as en-US writes them.
import { rounded, shifted, split, toDecimal } from './digits.js';
import { checkLocale, choice, count, defined, joined, lacksIntl } from './options.js';

const pairs = (text) => new Map(text.split(' ').map((pair) => pair.split(':')));
/** A currency that is not here is written as its code. */
const SYMBOLS = pairs('USD:$ EUR:€ GBP:£ JPY:¥ CNY:CN¥ INR:₹ KRW:₩ BRL:R$ CAD:CA$ AUD:A$ NZD:NZ$ HKD:HK$ MXN:MX$ TWD:NT$ ILS:₪ VND:₫ PHP:₱ XAF:FCFA XCD:EC$ XOF:F\u202fCFA XPF:CFPF');
const NARROW_SYMBOLS = pairs('USD:$ EUR:€ GBP:£ JPY:¥ CNY:¥ INR:₹ KRW:₩ BRL:R$ CAD:$ AUD:$ NZD:$ HKD:$ MXN:$ TWD:$ SGD:$ ILS:₪ VND:₫ PHP:₱');
const NO_CENTS = /AFN|ALL|BIF|CLP|COP|DJF|GNF|HUF|IDR|IQD|IRR|ISK|JPY|KMF|KPW|KRW|LAK|LBP|MGA|MMK|PKR|PYG|RSD|RWF|SLL|SOS|SYP|UGX|VND|VUV|XAF|XOF|XPF|YER/;
const MILLS = /BHD|JOD|KWD|LYD|OMR|TND/;
const COMPACT = { short: ['', 'K', 'M', 'B', 'T'], long: ['', 'thousand', 'million', 'billion', 'trillion'] };
const MODES = 'ceil floor expand trunc halfCeil halfFloor halfExpand halfTrunc halfEven';

const part = (type, value) => ({ type, value });

/**
 * @param {Intl.NumberFormatOptions | undefined} options
 * @param {number[]} usual The fewest and most decimals of the style.
 * @param {boolean} isCompact
 */
function digitOptions(options, [fewest, most], isCompact) {
  const [minimum, maximum] = ['minimum', 'maximum'].map((end) => count(options, `${end}FractionDigits`, 0, 100));
  const [least, greatest] = ['minimum', 'maximum'].map((end) => count(options, `${end}SignificantDigits`, 1, 21));
  const priority = choice(options, 'roundingPriority', 'auto morePrecision lessPrecision', 'auto');
  const countsDecimals = priority !== 'auto' || !(least ?? greatest);
  if (least > greatest || (countsDecimals && minimum > maximum)) throw new RangeError('the fewest digits are more than the most');
  const fraction = {
    minimumFractionDigits: minimum ?? Math.min(fewest, maximum ?? fewest),
    maximumFractionDigits: maximum ?? Math.max(most, minimum ?? most),
  };
  const significant = { minimumSignificantDigits: least ?? 1, maximumSignificantDigits: greatest ?? 21 };
  if (priority !== 'auto') return { ...fraction, ...significant, roundingPriority: priority };
  if (!countsDecimals) return { ...significant, roundingPriority: priority };
  if (!isCompact || (minimum ?? maximum) !== undefined) return { ...fraction, roundingPriority: priority };
  return { minimumFractionDigits: 0, maximumFractionDigits: 0, minimumSignificantDigits: 1, maximumSignificantDigits: 2, roundingPriority: 'morePrecision' };
}

/** @param {Intl.NumberFormatOptions} options */
function currencyOptions(options) {
  if (options.currency === undefined) throw new TypeError('Currency code is required with currency style.');
  if (!/^[a-z]{3}$/i.test(options.currency)) throw new RangeError(`Invalid currency code: ${options.currency}`);
  const currency = options.currency.toUpperCase();
  const currencyDisplay = choice(options, 'currencyDisplay', 'symbol narrowSymbol code name', 'symbol');
  if (currencyDisplay === 'name' || (currencyDisplay === 'narrowSymbol' && !NARROW_SYMBOLS.has(currency))) {
    lacksIntl(`currencyDisplay: "${currencyDisplay}" for ${currency}`, 'its code is written');
  }
  return { currency, currencyDisplay, currencySign: choice(options, 'currencySign', 'standard accounting', 'standard') };
}

/** @param {unknown} locales @param {Intl.NumberFormatOptions} [options] */
function resolve(locales, options) {
  checkLocale(locales);
  const style = choice(options, 'style', 'decimal percent currency unit', 'decimal');
  const notation = choice(options, 'notation', 'standard compact scientific engineering', 'standard');
  const money = style === 'currency' ? currencyOptions(options) : {};
  const cents = NO_CENTS.test(money.currency) ? 0 : MILLS.test(money.currency) ? 3 : 2;
  const usual = style === 'currency' && notation === 'standard' ? [cents, cents] : [0, style === 'percent' ? 0 : 3];
  const { useGrouping = notation === 'compact' ? 'min2' : 'auto', roundingIncrement = 1, numberingSystem = 'latn' } = options ?? {};
  if (style === 'unit') lacksIntl('style: "unit"', 'the unit is left out');
  if (roundingIncrement !== 1) lacksIntl('roundingIncrement');
  if (numberingSystem !== 'latn') lacksIntl(`the numbering system ${numberingSystem}`);
  return defined({
    locale: 'en-US', numberingSystem: 'latn', style, ...money,
    minimumIntegerDigits: count(options, 'minimumIntegerDigits', 1, 21) ?? 1,
    ...digitOptions(options, usual, notation === 'compact'),
    useGrouping: useGrouping === true ? 'always' : useGrouping || false,
    notation,
    compactDisplay: notation === 'compact' ? choice(options, 'compactDisplay', 'short long', 'short') : undefined,
    signDisplay: choice(options, 'signDisplay', 'auto never always exceptZero negative', 'auto'),
    roundingIncrement: 1,
    roundingMode: choice(options, 'roundingMode', MODES, 'halfExpand'),
    trailingZeroDisplay: choice(options, 'trailingZeroDisplay', 'auto stripIfInteger', 'auto'),
  });
}

/**
 * @param {import('./digits.js').Decimal} exact
 * @param {Intl.ResolvedNumberFormatOptions} options
 * @param {boolean} isNegative
 * @returns {import('./digits.js').Decimal & {decimals: number}} Rounded, with the fewest decimals to show.
 */
function round(exact, options, isNegative) {
  const { maximumSignificantDigits: significant, maximumFractionDigits: decimals, roundingPriority, roundingMode = 'halfExpand' } = options;
  const byFraction = exact.point + decimals;
  const bySignificance = significant !== undefined && (decimals === undefined || (significant >= byFraction) === (roundingPriority === 'morePrecision'));
  const result = rounded(exact, bySignificance ? significant : byFraction, roundingMode, isNegative);
  return { ...result, decimals: bySignificance ? options.minimumSignificantDigits - result.point : options.minimumFractionDigits };
}

/** @param {string} notation @param {number} magnitude @returns {number} The power of ten that is written apart. */
function exponentOf(notation, magnitude) {
  const thousands = 3 * Math.floor(magnitude / 3);
  return { standard: 0, scientific: magnitude, engineering: thousands, compact: Math.max(0, Math.min(thousands, 12)) }[notation];
}

/** @param {number | bigint} size Finite and not negative. @returns {{parts: object[], isZero: boolean}} */
function digitParts(size, options, isNegative) {
  const { notation, useGrouping } = options;
  const exact = shifted(toDecimal(size), options.style === 'percent' ? 2 : 0);
  const roundAt = (power) => round(shifted(exact, -power), options, isNegative);
  // Rounding may carry into the next thousand.
  const first = exponentOf(notation, exact.point - 1);
  const exponent = exact.digits ? exponentOf(notation, roundAt(first).point - 1 + first) : 0;
  const number = roundAt(exponent);
  const [integer, decimals] = split(number);
  const whole = integer.padStart(options.minimumIntegerDigits, '0');
  const fraction = !decimals && options.trailingZeroDisplay === 'stripIfInteger' ? '' : decimals.padEnd(number.decimals, '0');
  const groups = useGrouping && whole.length > (useGrouping === 'min2' ? 4 : 3) ? whole.split(/\B(?=(?:\d{3})+$)/) : [whole];
  const parts = groups.flatMap((group) => [part('group', ','), part('integer', group)]).slice(1);
  if (fraction) parts.push(part('decimal', '.'), part('fraction', fraction));
  if (notation === 'compact' && exponent > 0) {
    const display = options.style === 'currency' ? 'short' : options.compactDisplay;
    parts.push(...(display === 'long' ? [part('literal', ' ')] : []), part('compact', COMPACT[display][exponent / 3]));
  } else if (notation === 'scientific' || notation === 'engineering') {
    parts.push(part('exponentSeparator', 'E'), ...(exponent < 0 ? [part('exponentMinusSign', '-')] : []), part('exponentInteger', `${Math.abs(exponent)}`));
  }
  return { parts, isZero: !number.digits };
}

/** @param {unknown} given @param {Intl.ResolvedNumberFormatOptions} options */
function toParts(given, options) {
  const value = typeof given === 'bigint' ? given : Number(given);
  const isNegative = value < 0 || Object.is(value, -0);
  const isFinite = typeof value === 'bigint' || Number.isFinite(value);
  const { parts, isZero } = isFinite ? digitParts(isNegative ? -value : value, options, isNegative)
    : { parts: [Number.isNaN(value) ? part('nan', 'NaN') : part('infinity', '∞')], isZero: Number.isNaN(value) };
  const { style, currency, currencyDisplay, signDisplay } = options;
  if (style === 'percent') parts.push(part('percentSign', '%'));
  if (style === 'currency') {
    const symbol = { symbol: SYMBOLS, narrowSymbol: NARROW_SYMBOLS }[currencyDisplay]?.get(currency) ?? currency;
    parts.unshift(part('currency', symbol), ...(isFinite && /[a-z]$/i.test(symbol) ? [part('literal', '\u00a0')] : []));
  }
  if (!{ auto: isNegative, always: true, exceptZero: !isZero, negative: isNegative && !isZero }[signDisplay]) return parts;
  if (isNegative && options.currencySign === 'accounting' && !parts.some(({ type }) => type === 'compact')) return [part('literal', '('), ...parts, part('literal', ')')];
  return [isNegative ? part('minusSign', '-') : part('plusSign', '+'), ...parts];
}

export class NumberFormat {
  #options;

  constructor(locales, options) { this.#options = resolve(locales, options); }
  get format() { return (value) => joined(toParts(value, this.#options)); }
  formatToParts(value) { return toParts(value, this.#options); }
  resolvedOptions() { return { ...this.#options }; }

  formatRange(start, end) {
    lacksIntl('formatRange', 'both ends are written in full');
    return `${this.format(start)}–${this.format(end)}`;
  }
}
