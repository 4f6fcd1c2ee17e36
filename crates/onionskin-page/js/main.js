// Builds the page's world, and exports what the native side calls to run it.
import './common.js';
import './dom/traversal.js';
import './html/custom.js';
import './html/fields.js';
import './html/image.js';
import './html/kinds.js';
import './html/styles.js';
import './audio/context.js';
import './web/navigation.js';
import './web/storage.js';
import { parseDocument } from './dom/document.js';
import { page } from './dom/tree.js';
import { entriesOf } from './html/forms.js';
import { fromDocument } from './web/resources.js';

Object.assign(fromDocument, { base: () => page.base, parse: parseDocument, entriesOf });

export { inputArea, layers } from './canvas/capture.js';
export { sixNumbers } from './canvas/geometry.js';
export { fireTimer, runFrameCallbacks } from './core/clock.js';
export { finishLoads, trackRejection } from './core/tasks.js';
export { beginFrame, endFrame } from './css/rendering.js';
export { loadPage } from './html/parser.js';
export { runFirst } from './html/scripts.js';
export { sendInput } from './input/script.js';

// Last: one looks for what is missing, and the modules above take the engine's own `WeakRef`.
import './dom/lacking.js';
import './web/lacking.js';
import './language/engine.js';
