// What a browser does around each frame's callbacks, short of painting.
import { host, window } from '../core/host.js';
import { fire } from '../dom/events.js';
import { touch } from '../dom/tree.js';
import { view, visualViewport } from '../dom/window.js';
import { startAnimations } from './animations.js';
import { announceMediaChanges } from './media.js';
import { runObservers } from './observers.js';
import { announceScrolling } from './scrolling.js';

/** Before a frame's input. What loaded since the last frame has by now been shown. */
export function beginFrame() {
  if (host.changesWithTime()) touch();
  announceScrolling();
  startAnimations();
  runObservers();
}

export { runObservers as endFrame };

/**
 * @param {number} width
 * @param {number} height
 */
export function resizeWindow(width, height) {
  if (width === view.width && height === view.height) return;
  Object.assign(view, { width, height });
  host.setWindowSize(width, height);
  touch();
  fire(window, 'resize');
  fire(visualViewport, 'resize');
  announceMediaChanges();
}
