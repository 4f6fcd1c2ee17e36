// Tells the user where the run may differ from a browser's. What can reach the page's pixels is an
// error of a kind (see src/kind.rs); what cannot is a warning. Both are reported on use, and once.
import { host } from './host.js';

/**
 * Why a load failed. It has a `kind` if a browser might have loaded it.
 * @typedef {{message: string, url?: string, kind?: string}} Failure
 */

const MOST_REMEMBERED = 1000;
const said = new Set();

/** Analytics, adverts and social widgets, which pages are written to run without. */
const BYSTANDERS = new RegExp(`^https?://([^/]*\\.)?(${[
  'google-analytics.com', 'googletagmanager.com', 'googlesyndication.com', 'doubleclick.net', 'cloudflareinsights.com',
  'plausible.io', 'gc.zgo.at', 'goatcounter.com', 'umami.is', 'usefathom.com', 'simpleanalyticscdn.com', 'statcounter.com',
  'clarity.ms', 'hotjar.com', 'hm.baidu.com', 'mc.yandex.ru', 'platform.twitter.com', 'connect.facebook.net',
  'buttons.github.io', 'addthis.com', 'sharethis.com', 'disqus.com',
].join('|').replaceAll('.', '\\.')})/`);
const LIVE_RELOAD = /\/(livereload|browser-sync-client)\.js(\?|$)/;
const FONT_SERVICES = /^https?:\/\/fonts\.(googleapis\.com|bunny\.net)\//;

/** @type {Array<[Failure, string]>} Style sheets that were skipped, and that no script has yet depended on. */
const skippedSheets = [];

/**
 * Reports an error that `--allow` can accept.
 * @param {string | undefined} kind With none, it is a warning.
 * @param {string} message
 * @param {string} [site] `file:line`; by default, the line now running.
 */
export function flag(kind, message, site) {
  const key = `${kind} ${message}`;
  if (said.has(key)) return;
  if (said.size >= MOST_REMEMBERED) said.clear();
  said.add(key);
  host.report(kind, message, site ?? host.site());
}

/**
 * Mentions something that cannot reach the page's pixels.
 * @param {string} message
 * @param {string} [site]
 */
export function warn(message, site) {
  flag(undefined, message, site);
}

/**
 * Names a feature that the page used and that is not here.
 * @param {string | undefined} kind
 * @param {string} feature
 * @param {string} instead What happens in its place.
 * @param {string} [site]
 */
export function lacks(kind, feature, instead, site) {
  flag(kind, `${feature} is not supported; ${instead}`, site);
}

/**
 * Reports a load that failed. It is a warning if the page handles it and a browser would fail too.
 * @param {Failure} failure
 * @param {string} site Where the load began.
 * @param {boolean} handled
 */
export function loadFailed(failure, site, handled) {
  if (BYSTANDERS.test(failure.url) || LIVE_RELOAD.test(failure.url)) warn(`skipped ${failure.url}: pages have no network`, site);
  else flag(failure.kind ?? (handled ? undefined : 'missing-file'), failure.message, site);
}

/**
 * Reports a font that did not load. One on another host matters only if a canvas draws in it.
 * @param {Failure} failure
 * @param {string} site
 * @param {string} family
 */
export function fontFailed(failure, site, family) {
  if (failure.kind === 'outside-url') host.missFont(family, failure.message, site);
  else loadFailed(failure, site, true);
}

/**
 * Reports a style sheet that did not load. One on another host matters only if a canvas draws in
 * a font that it may hold, or a script reads the layout.
 * @param {Failure} failure
 * @param {string} site
 */
export function sheetFailed(failure, site) {
  if (failure.kind !== 'outside-url') return loadFailed(failure, site, true);
  if (FONT_SERVICES.test(failure.url)) {
    const lists = host.parseQuery(host.urlPart(failure.url, 'search').slice(1)).filter(([name]) => name === 'family');
    for (const entry of lists.flatMap(([, list]) => list.split('|'))) fontFailed(failure, site, entry.split(':')[0].replaceAll('-', ' '));
    return;
  }
  warn(failure.message, site);
  host.missFont('', failure.message, site);
  skippedSheets.push([failure, site]);
}

/** Notes that a script has read a box or a computed style. */
export function noteLayoutRead() {
  while (skippedSheets.length > 0) {
    const [failure, site] = skippedSheets.shift();
    flag(failure.kind, `a script reads the layout without its style sheet: ${failure.message}`, site);
  }
}
