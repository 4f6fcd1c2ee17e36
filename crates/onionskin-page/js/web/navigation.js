// `location`, `history` and the window's messages to itself. The page itself is never left.
import { setTimer } from '../core/clock.js';
import { expose, exposeClasses, host, mixin, requireArguments, settings, window } from '../core/host.js';
import { lacks } from '../core/notices.js';
import { queueLoad } from '../core/tasks.js';
import { fire } from '../dom/events.js';
import { pack, unpack } from '../workers/clone.js';
import { announce } from '../workers/messages.js';
import { urlMembers } from './url.js';

/** @type {Array<{url: string, state: unknown}>} */
let entries = [{ url: settings.url, state: null }];
let current = 0;

const address = () => entries[current].url;
const withoutFragment = (url) => url.split('#')[0];

/** @param {{url: string, state: unknown}} entry @param {boolean} replaces */
function addEntry(entry, replaces) {
  if (replaces) entries[current] = entry;
  else entries = [...entries.slice(0, ++current), entry];
}

/** @param {string} oldURL Where the page was before it moved to the current entry. */
function announceMove(oldURL) {
  const { url: newURL, state } = entries[current];
  fire(window, 'popstate', { state });
  if (newURL !== oldURL && withoutFragment(newURL) === withoutFragment(oldURL)) queueLoad(() => fire(window, 'hashchange', { oldURL, newURL }));
}

/** @param {string} reference @param {boolean} replaces */
function navigate(reference, replaces) {
  const before = address();
  const url = host.resolveUrl(reference, before) ?? before;
  if (!url.includes('#') || withoutFragment(url) !== withoutFragment(before)) return lacks('navigation', `going to ${reference}`, 'the page stays');
  if (url === before) return;
  addEntry({ url, state: null }, replaces);
  announceMove(before);
}

/** @param {unknown} state @param {string | null | undefined} reference @param {boolean} replaces */
function setState(state, reference, replaces) {
  const url = (reference ?? '') === '' ? address() : host.resolveUrl(reference, address()) ?? address();
  addEntry({ url, state: unpack(pack(state)).data }, replaces);
}

class Location {
  get href() { return address(); }
  set href(reference) { navigate(reference, false); }
  assign(reference) { navigate(reference, false); }
  replace(reference) { navigate(reference, true); }
  reload() { lacks('navigation', 'reloading the page', 'it goes on as it is'); }
}

class History {
  scrollRestoration = 'auto';

  get length() { return entries.length; }
  get state() { return entries[current].state; }
  pushState(state, title, reference) { setState(state, reference, false); }
  replaceState(state, title, reference) { setState(state, reference, true); }
  back() { this.go(-1); }
  forward() { this.go(1); }

  go(steps = 0) {
    if (!(steps | 0)) return location.reload();
    queueLoad(() => {
      const before = address();
      if (!entries[current + (steps | 0)]) return;
      current += steps | 0;
      announceMove(before);
    });
  }
}

const location = new Location();
/** The `location` member of the window and the document. */
export const locationMember = {
  get location() { return location; },
  set location(reference) { location.assign(reference); },
};

function postMessage(value, options, transfer) {
  requireArguments(arguments, 1);
  const message = pack(value, typeof options === 'string' ? transfer : options);
  setTimer(() => announce(window, message, { source: window, origin: location.origin }), 0);
}

mixin(urlMembers, Location.prototype);
// Unlike a URL, it keeps the mark of an empty fragment, which would otherwise be a reload.
Object.defineProperty(Location.prototype, 'hash', {
  set(fragment) { if (`${fragment}`.replace(/^#/, '') || this.hash) navigate(`${fragment}`.replace(/^#?/, '#'), false); },
});
mixin(locationMember, window);
exposeClasses({ Location, History });
expose({ history: new History(), postMessage });
