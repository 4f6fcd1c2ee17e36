// Options as the command's flags, so that one parser reads both and words their errors.
import { fileURLToPath } from 'node:url';

/** What joins the numbers of an option that is a list of them. */
const JOINERS = { window: 'x', canvasSize: 'x' };

/** @param {unknown} value @returns {string} A `file:` URL as a path, with any query and fragment. */
export function asText(value) {
  if (!String(value).startsWith('file:')) return String(value);
  const url = new URL(String(value));
  return fileURLToPath(url.href) + url.search + url.hash;
}

/** @param {string} name @param {any} value @returns {string[]} One for each time that the flag is given. */
function valuesOf(name, value) {
  if (name === 'map') return Object.entries(value).map(([url, path]) => `${url}=${asText(path)}`);
  if (!Array.isArray(value)) return [asText(value)];
  return typeof value[0] === 'number' ? [value.join(JOINERS[name] ?? ',')] : value.flatMap((item) => valuesOf(name, item));
}

/** @param {Record<string, unknown>} options As `{maxMemory: 64}`. @returns {string[]} As `['--max-memory=64']`. */
export function flagsOf(options) {
  return Object.entries(options).flatMap(([name, value]) => {
    const flag = `--${name.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;
    if (value === undefined || value === false) return [];
    return value === true ? [flag] : valuesOf(name, value).map((text) => `${flag}=${text}`);
  });
}

/** @param {string} message One of the command's. @returns {string} It, and how the flags that it names are written here. */
export function withOptions(message) {
  const flags = new Set(message.match(/(?<=[\s'])--[a-z]+(-[a-z]+)*\b/g));
  const options = Array.from(flags, (flag) => `${flag} is the option \`${flag.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase())}\``);
  return options.length > 0 ? `${message}\n(Here ${options.join(', and ')}.)` : message;
}
