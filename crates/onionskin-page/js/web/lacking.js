// The globals of Chromium's that games and charts reach for, and that are not here. Load it last: it
// stands in only for those that are still missing.
import { expose, window } from '../core/host.js';
import { standIn } from '../core/stand-ins.js';

standIn('wasm', window, '', `WebAssembly.compile WebAssembly.compileStreaming WebAssembly.instantiate WebAssembly.instantiateStreaming
  WebAssembly.validate WebAssembly.Module WebAssembly.Instance WebAssembly.Memory WebAssembly.Table WebAssembly.Global WebAssembly.Tag
  WebAssembly.Exception`);
for (const name of window.WebAssembly ? ['CompileError', 'LinkError', 'RuntimeError'] : []) {
  expose({ [name]: class extends Error { name = name; } }, window.WebAssembly);
}

standIn('storage', window, '', `indexedDB.open indexedDB.deleteDatabase indexedDB.databases indexedDB.cmp IDBCursor IDBDatabase IDBFactory IDBIndex
  IDBKeyRange IDBObjectStore IDBOpenDBRequest IDBRequest IDBTransaction caches.open caches.match caches.has caches.keys caches.delete
  cookieStore.get cookieStore.getAll cookieStore.set cookieStore.delete navigator.storage.getDirectory`);

standIn('video', window, '', 'EncodedVideoChunk VideoFrame VideoDecoder VideoEncoder MediaSource MediaSource.isTypeSupported');
standIn('sound', window, '', 'AudioData AudioDecoder AudioEncoder');
standIn('outside-url', window, '', 'RTCPeerConnection webkitRTCPeerConnection WebSocketStream RTCSessionDescription RTCIceCandidate WebTransport');

standIn('api', window, '', `
  DOMQuad ImageDecoder ImageDecoder.isTypeSupported URLPattern Observable TaskController
  MediaRecorder MediaRecorder.isTypeSupported MediaStream MediaStreamTrack Gamepad GamepadButton ClipboardItem
  ByteLengthQueuingStrategy CountQueuingStrategy ReadableStreamBYOBReader`);
standIn('intl', window, '', `Temporal.Now.instant Temporal.Now.timeZoneId Temporal.Now.plainDateISO Temporal.Now.zonedDateTimeISO
  ${['Instant', 'Duration', 'PlainDate', 'PlainTime', 'PlainDateTime', 'PlainYearMonth', 'PlainMonthDay', 'ZonedDateTime'].map((name) => `Temporal.${name} Temporal.${name}.from`).join(' ')}`);
standIn('api', window.crypto, 'crypto.', 'subtle.digest subtle.encrypt subtle.decrypt subtle.sign subtle.verify subtle.generateKey subtle.importKey');
standIn('api', window.navigator, 'navigator.', `locks.request locks.query mediaCapabilities.decodingInfo credentials.get credentials.create
  hid.requestDevice serial.requestPort usb.requestDevice`);
standIn('api', window, '', 'Atomics.waitAsync Response.redirect Response.prototype.formData Request.prototype.formData');

if (window.document) {
  standIn('api', window, '', `
    CDATASection CloseEvent DataTransfer DeviceMotionEvent DeviceOrientationEvent DocumentType DOMRectList DOMStringMap FileList
    KeyframeEffect ShadowRoot SpeechRecognition webkitSpeechRecognition XPathEvaluator XSLTProcessor
    showDirectoryPicker showOpenFilePicker showSaveFilePicker`);
  standIn('api', window.CSS, 'CSS.', 'ch deg em fr ms number percent pt px rad rem s turn vh vmax vmin vw');
  standIn('api', window.HTMLCanvasElement.prototype, 'canvas.', 'captureStream');
}

// Engines test values against these even when they draw in 2D.
expose({ WebGLRenderingContext: class {}, WebGL2RenderingContext: class {}, WebGLTexture: class {} });
// Chromium has it only on pages that are served with isolating headers.
delete window.SharedArrayBuffer;
