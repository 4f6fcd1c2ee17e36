// `console`, written to the terminal.
import { expose, host, ignoreCalls } from '../core/host.js';
import { flag } from '../core/notices.js';

const MOST_ENTRIES = 20;
const DEEPEST = 2;

/**
 * @param {unknown} value
 * @param {number} [depth]
 * @returns {string}
 */
function show(value, depth = 0) {
  if (typeof value === 'string') return depth > 0 ? JSON.stringify(value) : value;
  if (typeof value === 'function') return `[function ${value.name}]`;
  if (Object(value) !== value || value instanceof Error || value instanceof RegExp || value instanceof Date) return String(value);
  if (value.nodeName) return `<${value.nodeName.toLowerCase()}>`;
  const isList = Array.isArray(value) || ArrayBuffer.isView(value);
  const keys = depth > DEEPEST ? [] : isList ? Array.from({ length: Math.min(value.length, MOST_ENTRIES + 1) }, (_, i) => i) : Object.keys(value);
  const entries = keys.slice(0, MOST_ENTRIES).map((key) => (isList ? '' : `${key}: `) + show(value[key], depth + 1));
  if (depth > DEEPEST || keys.length > MOST_ENTRIES) entries.push('...');
  return isList ? `[${entries.join(', ')}]` : `{${entries.join(', ')}}`;
}

/** @param {unknown[]} values The first may hold `%s` and its kin. */
function format(values) {
  if (typeof values[0] === 'string') {
    values[0] = values[0].replace(/%[sdifoOc]/g, (code) => {
      if (values.length < 2) return code;
      const [value] = values.splice(1, 1);
      return code === '%c' ? '' : show(code === '%d' || code === '%i' ? parseInt(value, 10) : value);
    });
  }
  return values.map((value) => show(value)).join(' ');
}

const log = (...values) => host.print(format(values));

/** @param {string} what @param {unknown[]} values */
function complain(what, values) {
  const site = host.site() || values.map(host.siteOfError).find(Boolean) || '';
  const text = format(values);
  host.print(text);
  flag('console-error', `${what}(${JSON.stringify(text.split('\n')[0].slice(0, 200))})`, site);
}

/** @type {Map<string, number>} */
const counts = new Map();
/** @type {Map<string, number>} */
const starts = new Map();

const console = {
  count: (label = 'default') => log(`${label}: ${counts.set(label, (counts.get(label) ?? 0) + 1).get(label)}`),
  countReset: (label = 'default') => void counts.delete(label),
  time: (label = 'default') => void starts.set(label, starts.get(label) ?? host.now()),
  timeLog: (label = 'default', ...values) => void (starts.has(label) && log(`${label}: ${host.now() - starts.get(label)} ms`, ...values)),
  timeEnd: (label = 'default') => console.timeLog(label) ?? void starts.delete(label),
  createTask: () => ({ run: (work) => work() }),
  assert: (holds, ...values) => void (holds || complain('a failed console.assert', values)),
  error: (...values) => complain('console.error', values),
};
for (const name of 'log info warn debug trace dir dirxml table group groupCollapsed'.split(' ')) console[name] = log;
ignoreCalls(console, 'groupEnd timeStamp clear profile profileEnd');
expose({ console });
