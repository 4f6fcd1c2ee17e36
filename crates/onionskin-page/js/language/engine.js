// Closes the ways in which a page could see the collector or the shim's source, or run when only its line is being looked up.
import { expose, exposeClasses, exposed } from '../core/host.js';

// The standard lets a collector keep anything for ever.
class WeakRef {
  #target;

  constructor(target) {
    new WeakSet().add(target);
    this.#target = target;
  }

  deref() { return this.#target; }
}

class FinalizationRegistry {
  #tokens = new WeakSet();

  constructor(cleanUp) {
    if (typeof cleanUp !== 'function') throw new TypeError('FinalizationRegistry needs a function');
  }

  register(target, held, token) { if (token !== undefined) this.#tokens.add(token); }
  unregister(token) { return this.#tokens.delete(token); }
}

exposeClasses({ WeakRef, FinalizationRegistry });

// Babel subclasses what is native in another way, and polyfills replace what is not.
const { toString: sourceOf } = Function.prototype;
expose({ toString() { return exposed.has(this) ? `function ${this.name}() { [native code] }` : Reflect.apply(sourceOf, this, []); } }, Function.prototype);

// The shim's own calls take up some of a trace. What a page then assigns to these has no effect.
Error.stackTraceLimit = 24;
expose({ stackTraceLimit: 10, prepareStackTrace: undefined }, Error);
