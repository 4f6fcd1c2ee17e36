// What QuickJS has and the shim takes for granted, but a bare realm of V8 lacks, in some versions or all.

/** @typedef {{atob: Function, btoa: Function, detach: (buffer: ArrayBuffer) => void}} Outside The thread's own. */

const { Array, ArrayBuffer, Error, Object, Promise, String, Symbol, TypeError, Uint8Array, WebAssembly } = globalThis;

/** Each is at the place of its code. */
const LEGACY_NAMES = `- IndexSizeError:INDEX_SIZE - HierarchyRequestError:HIERARCHY_REQUEST WrongDocumentError:WRONG_DOCUMENT
  InvalidCharacterError:INVALID_CHARACTER - NoModificationAllowedError:NO_MODIFICATION_ALLOWED NotFoundError:NOT_FOUND
  NotSupportedError:NOT_SUPPORTED InUseAttributeError:INUSE_ATTRIBUTE InvalidStateError:INVALID_STATE SyntaxError:SYNTAX
  InvalidModificationError:INVALID_MODIFICATION NamespaceError:NAMESPACE InvalidAccessError:INVALID_ACCESS - TypeMismatchError:TYPE_MISMATCH
  SecurityError:SECURITY NetworkError:NETWORK AbortError:ABORT URLMismatchError:URL_MISMATCH QuotaExceededError:QUOTA_EXCEEDED
  TimeoutError:TIMEOUT InvalidNodeTypeError:INVALID_NODE_TYPE DataCloneError:DATA_CLONE`.split(/\s+/).map((entry) => entry.split(':'));

export class DOMException extends Error {
  #name;

  constructor(message = '', name = 'Error') {
    super(`${message}`);
    this.#name = `${name}`;
  }

  get name() { return this.#name; }
  get code() { return Math.max(0, LEGACY_NAMES.findIndex(([name]) => name === this.#name)); }
  get [Symbol.toStringTag]() { return 'DOMException'; }
}

LEGACY_NAMES.forEach(([, constant], value) => {
  for (const target of constant ? [DOMException, DOMException.prototype] : []) Object.defineProperty(target, `${constant}_ERR`, { value, enumerable: true });
});

/** @param {object} target @param {object} members @param {boolean} [always] Unless so, only those that are missing. */
function supply(target, members, always = false) {
  for (const [name, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(members))) {
    if (always || !(name in target)) Object.defineProperty(target, name, { ...descriptor, enumerable: false });
  }
}

/** @param {Function} convert @returns {Function} It, throwing this realm's errors. */
const base64 = (convert) => (...args) => {
  try {
    return convert(...args);
  } catch (error) {
    throw error.name === 'TypeError' ? new TypeError(error.message) : new DOMException(error.message, error.name);
  }
};

/** V8 compiles on other threads, and would answer at whatever frame they were done. */
function compileAtOnce() {
  const { Instance, Module } = WebAssembly;
  const compile = async (bytes) => new Module(bytes);
  const compileStreaming = async (response) => new Module(await (await response).arrayBuffer());
  const both = (module, imports) => ({ module, instance: new Instance(module, imports) });
  supply(WebAssembly, {
    compile,
    compileStreaming,
    instantiate: async (source, imports) => (source instanceof Module ? new Instance(source, imports) : both(new Module(source), imports)),
    instantiateStreaming: async (response, imports) => both(await compileStreaming(response), imports),
  }, true);
}

/** @param {Outside} outside */
export function installBuiltIns({ atob, btoa, detach }) {
  const settled = Promise.resolve();
  const { then } = Promise.prototype;
  supply(globalThis, { DOMException, atob: base64(atob), btoa: base64(btoa), queueMicrotask(callback) { then.call(settled, () => callback()); } });
  supply(Promise, {
    try(work, ...args) { return new this((resolve) => { resolve(work(...args)); }); },
    withResolvers() {
      const parts = {};
      parts.promise = new this((resolve, reject) => { Object.assign(parts, { resolve, reject }); });
      return parts;
    },
  });
  supply(Array, {
    async fromAsync(source, map = (item) => item) {
      const items = [];
      for await (const item of source) items.push(await map(item, items.length));
      return items;
    },
  });
  supply(ArrayBuffer.prototype, {
    get detached() {
      try {
        return !new Uint8Array(this, 0, 0);
      } catch {
        return true;
      }
    },
    transfer(length = this.byteLength) {
      const heir = new Uint8Array(length);
      heir.set(new Uint8Array(this).subarray(0, length));
      detach(this);
      return heir.buffer;
    },
  });
  supply(Uint8Array.prototype, {
    toBase64() {
      let text = '';
      for (let at = 0; at < this.length; at += 8192) text += String.fromCharCode.apply(null, this.subarray(at, at + 8192));
      return btoa(text);
    },
  });
  compileAtOnce();
}
