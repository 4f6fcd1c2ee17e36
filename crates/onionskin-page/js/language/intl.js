// Numbers as en-US writes them, which is how games show scores. The engine has no `Intl`.
import { expose } from '../core/host.js';
import { lacks } from '../core/notices.js';

const KNOWN_OPTIONS = ['minimumFractionDigits', 'maximumFractionDigits', 'minimumIntegerDigits', 'useGrouping'];

/**
 * @param {number} value
 * @param {string} [locale]
 * @param {Intl.NumberFormatOptions} [options]
 */
function formatNumber(value, locale, options = {}) {
  if (!/^en\b/.test(locale ?? 'en') || Object.keys(options).some((name) => !KNOWN_OPTIONS.includes(name))) {
    lacks('intl', 'formatting numbers by locale or style', 'they are written as plain en-US decimals');
  }
  if (!Number.isFinite(value)) return String(value).replace('Infinity', '∞');
  const { minimumFractionDigits: least = 0, maximumFractionDigits: most = Math.max(3, least) } = options;
  const [digits, decimals = ''] = Math.abs(value).toFixed(most).split('.');
  const whole = digits.padStart(options.minimumIntegerDigits ?? 1, '0');
  const fraction = decimals.replace(/0+$/, '').padEnd(least, '0');
  const grouped = options.useGrouping === false ? whole : whole.replace(/\B(?=(\d{3})+$)/g, ',');
  return `${value < 0 ? '-' : ''}${grouped}${fraction && '.'}${fraction}`;
}

function NumberFormat(locale, options) {
  return { format: (value) => formatNumber(Number(value), locale, options), resolvedOptions: () => ({ locale: 'en-US' }) };
}

function DateTimeFormat(locale, options) {
  return {
    format: (date = Date.now()) => new Date(date).toLocaleDateString(locale, options),
    resolvedOptions: () => ({ locale: 'en-US', timeZone: 'UTC' }),
  };
}

function Collator() {
  return { compare: (a, b) => String(a).localeCompare(b) };
}

expose({ toLocaleString(locale, options) { return formatNumber(Number(this), locale, options); } }, Number.prototype);
expose({ Intl: { NumberFormat, DateTimeFormat, Collator } });
