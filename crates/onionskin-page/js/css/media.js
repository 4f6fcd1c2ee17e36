// `matchMedia`, whose lists hear when the window changes.
import { expose, exposeClasses, host } from '../core/host.js';
import { MediaQueryListEvent } from '../dom/event-kinds.js';
import { EventTarget, defineHandlers, fire, whenListening } from '../dom/events.js';

/** @type {Map<MediaQueryList, boolean>} Those that have a listener, with what each last said. */
const heard = new Map();

class MediaQueryList extends EventTarget {
  get matches() { return host.matchesMedia(this.media); }
  addListener(listener) { this.addEventListener('change', listener); }
  removeListener(listener) { this.removeEventListener('change', listener); }
}

export function announceMediaChanges() {
  for (const [list, matched] of [...heard]) {
    heard.set(list, list.matches);
    if (list.matches !== matched) fire(list, 'change', { media: list.media, matches: list.matches }, MediaQueryListEvent);
  }
}

whenListening.set('change', (target) => target instanceof MediaQueryList && !heard.has(target) && heard.set(target, target.matches));
defineHandlers('change', MediaQueryList.prototype);
exposeClasses({ MediaQueryList });
expose({ matchMedia: (media) => Object.assign(new MediaQueryList(), { media: String(media) }) });
