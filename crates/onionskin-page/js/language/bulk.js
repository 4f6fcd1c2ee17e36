// Built-ins that do a great deal in one step. They pay by size, so that an endless loop round one
// is stopped as soon as any other.
import { expose, host } from '../core/host.js';

const TypedArray = Object.getPrototypeOf(Uint8Array);

for (const [name, itemsPerStep] of Object.entries({ fill: 16, copyWithin: 64, reverse: 16, sort: 0.2 })) {
  const builtIn = TypedArray.prototype[name];
  expose({
    [name](...args) {
      const span = args.length > 2 ? args[2] - args[1] : this.length;
      host.spend(Math.min(span, this.length) / itemsPerStep);
      return builtIn.apply(this, args);
    },
  }, TypedArray.prototype);
}

const { parse, stringify } = JSON;
expose({
  parse(text, reviver) {
    host.spend(text?.length);
    return parse(text, reviver);
  },
  stringify(value, replacer, space) {
    const text = stringify(value, replacer, space);
    host.spend(text?.length);
    return text;
  },
}, JSON);
