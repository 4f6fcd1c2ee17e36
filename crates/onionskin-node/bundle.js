// Makes one CommonJS file of the package and the shim's canvas classes, which are ES modules.
// Usage: node bundle.js OUTPUT
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const inPackage = (path) => fileURLToPath(new URL(`package/${path}`, import.meta.url));

/** The shim takes its host from the global object, and defines its classes there. This gives it another. */
const ownScope = {
  name: 'own-scope',
  setup({ onLoad }) {
    const prelude = `import { scope as globalThis } from ${JSON.stringify(inPackage('lib/canvas/world.js'))};`;
    onLoad({ filter: /core.host\.js$/ }, ({ path }) => ({ contents: prelude + readFileSync(path, 'utf8') }));
  },
};

await build({
  entryPoints: [inPackage('lib/index.js')],
  absWorkingDir: inPackage(''),
  outfile: process.argv[2],
  bundle: true,
  platform: 'node',
  target: 'node20',
  banner: { js: "'use strict';" },
  plugins: [ownScope],
});
