// One copy serves a realm, however often a test runner resets its modules and under whatever alias
// the package is installed, so that any canvas can be drawn on any other.
'use strict';

const copy = Symbol.for(`onionskin-canvas ${require('../package.json').version}`);
if (!globalThis[copy]) {
  const { setUpTests, ...api } = require('../dist/bundle.cjs');
  Object.defineProperty(globalThis, copy, { value: { api, setUpTests } });
}
module.exports = globalThis[copy];
