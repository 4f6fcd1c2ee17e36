// What a page and a worker both have. Nothing here needs a document.
import './language/date.js';
import './language/intl.js';
import './language/sort.js';
import './canvas/bitmap.js';
import './web/console.js';
import './web/device.js';
import './web/xhr.js';
import './workers/worker.js';
