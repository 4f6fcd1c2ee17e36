// What a page and a worker both have. Nothing here needs a document.
import './language/math.js';
import './language/date.js';
import './language/sort.js';
import './intl/intl.js';
import './canvas/bitmap.js';
import './web/console.js';
import './web/form-data.js';
import './web/performance.js';
import './web/services.js';
import './web/transforms.js';
import './web/xhr.js';
import './workers/worker.js';
