// Builds the page's world, and exports what the native side calls to run it.
import './language/date.js';
import './language/intl.js';
import './language/sort.js';
import './html/controls.js';
import './html/image.js';
import './html/styles.js';
import './audio/context.js';
import './canvas/bitmap.js';
import './web/console.js';
import './web/device.js';
import './web/lacking.js';
import './web/messages.js';
import './web/storage.js';
import './web/xhr.js';
// Last, as the modules above take the engine's own `WeakRef`.
import './language/engine.js';

export { layers } from './canvas/capture.js';
export { sixNumbers } from './canvas/geometry.js';
export { fireTimer, runFrameCallbacks } from './core/clock.js';
export { finishLoads, trackRejection } from './core/tasks.js';
export { startAnimations } from './css/animations.js';
export { loadPage } from './html/parser.js';
export { runFirst } from './html/scripts.js';
export { sendKey } from './input/keyboard.js';
export { moveMouse, pressMouse } from './input/mouse.js';
