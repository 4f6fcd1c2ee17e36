// Tells the user where the run may differ from a browser's.
import { host } from './host.js';

const MOST_REMEMBERED = 1000;
const said = new Set();

/**
 * Warns once, naming the line of the page that caused it.
 * @param {string} message
 * @param {string} [site] `file:line`; by default, the line now running.
 */
export function warn(message, site) {
  if (said.has(message) || said.size >= MOST_REMEMBERED) return;
  said.add(message);
  host.report(false, message, site ?? host.site());
}

/**
 * Names a feature that the page asked for and that is not here.
 * @param {string} feature
 * @param {string} instead What happens in its place.
 * @param {string} [site]
 */
export function lacks(feature, instead, site) {
  warn(`${feature} is not supported; ${instead}`, site);
}

/**
 * Reports a load that failed. An outside URL, or a failure that the page handles, is only a warning.
 * @param {{message: string, outside?: boolean}} failure
 * @param {string} site Where the load began.
 * @param {boolean} handled
 */
export function loadFailed(failure, site, handled) {
  if (handled || failure.outside) warn(failure.message, site);
  else host.report(true, failure.message, site);
}
