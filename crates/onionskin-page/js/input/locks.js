// Pointer lock and full screen, which a page is given only just after a key or a button went down.
import { host, mixin } from '../core/host.js';
import { later, queueLoad } from '../core/tasks.js';
import { Document } from '../dom/document.js';
import { Element } from '../dom/element.js';
import { fire } from '../dom/events.js';
import { page, setState } from '../dom/tree.js';

const ACTIVATION_LASTS = 5000;
const isActivated = () => host.now() - page.activatedAt < ACTIVATION_LASTS;

/** @type {Element | null} */
export let locked = null;
/** @type {Element | null} */
let fullscreen = null;

/** @param {Element | null} element */
function lockPointer(element) {
  if (element === locked) return;
  locked = element;
  fire(page.document, 'pointerlockchange', { bubbles: true });
}

export const unlockPointer = () => queueLoad(() => lockPointer(null));

/** @param {Element | null} element The screen is the size of the window, so only the element changes. @param {string} prefix */
function fillScreen(element, prefix) {
  const target = element ?? fullscreen;
  if (fullscreen) setState(fullscreen, 'fullscreen', false);
  if ((fullscreen = element)) setState(element, 'fullscreen', true);
  if (target) fire(target, `${prefix}fullscreenchange`, { bubbles: true });
}

/** @param {string} feature @param {() => void} grant @returns {Promise<void>} */
function request(feature, grant) {
  const isAllowed = isActivated();
  const outcome = later(() => {
    if (isAllowed) return grant();
    fire(page.document, `${feature}error`, { bubbles: true });
    throw new DOMException(`${feature} needs a key press or a click`, 'NotAllowedError');
  });
  // Pages ask on the off chance, and go on in a window.
  outcome.catch(() => {});
  return outcome;
}

function webkitRequestFullscreen() { request('fullscreen', () => fillScreen(this, 'webkit')); }
function webkitExitFullscreen() { queueLoad(() => fillScreen(null, 'webkit')); }

mixin({
  requestPointerLock() { return request('pointerlock', () => lockPointer(this)); },
  requestFullscreen() { return request('fullscreen', () => fillScreen(this, '')); },
  webkitRequestFullscreen,
  webkitRequestFullScreen: webkitRequestFullscreen,
}, Element.prototype);

mixin({
  fullscreenEnabled: true,
  webkitFullscreenEnabled: true,
  get pointerLockElement() { return locked; },
  get fullscreenElement() { return fullscreen; },
  get webkitFullscreenElement() { return fullscreen; },
  get fullscreen() { return Boolean(fullscreen); },
  get webkitIsFullScreen() { return Boolean(fullscreen); },
  exitPointerLock: unlockPointer,
  exitFullscreen: () => later(() => fillScreen(null, '')),
  webkitExitFullscreen,
  webkitCancelFullScreen: webkitExitFullscreen,
}, Document.prototype);
