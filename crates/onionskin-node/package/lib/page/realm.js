// A realm for a page or one of its workers, and the four host functions that only an engine can
// supply: running scripts, running modules, running microtasks, and making a worker.
//
// The shim never waits, so neither may these. The realm has a queue of microtasks of its own, which
// Node empties after any script; `tick` empties the thread's, where modules link and rejections are told.
import { readFileSync } from 'node:fs';
import vm from 'node:vm';
import { loadAddon } from '../prebuilt.cjs';
import { Modules } from './modules.js';

export const addon = loadAddon();

const LIB = new URL('..', import.meta.url);
const NOTHING = new vm.Script('');
/** Node leaves the microtasks alone after a script that throws, so each ends by throwing this. */
const DONE = 'onionskin: done';
/** Node has these itself, and they need only be held to one locale. */
const REPLACED = { 'onionskin:/intl/intl.js': 'page/inside/intl.js' };

const tick = process._tickCallback;
Error.stackTraceLimit = 32;

/** @type {Function} That of the realm whose microtasks ran last. */
let trackRejection = () => {};
process.on('unhandledRejection', (reason, promise) => trackRejection(promise, reason, false));
process.on('rejectionHandled', (promise) => trackRejection(promise, undefined, true));

/** @param {string} name @returns {string} One of the shim's modules, or under `/node/` one of this package's. */
function ownSource(name) {
  const file = REPLACED[name] ?? /^onionskin:\/node\/(.*)/.exec(name)?.[1];
  return file ? readFileSync(new URL(file, LIB), 'utf8') : addon.shimSource(name);
}

/** @param {unknown} stack @returns {string | undefined} The frames that can be a page's, written as QuickJS does. */
function pageFrames(stack) {
  if (typeof stack !== 'string') return undefined;
  const frames = stack.split('\n').filter((line) => /^ +at /.test(line) && !/[( ](node:|file:|eval at |<anonymous>[:)])/.test(line));
  return frames.join('\n').replace(/ at (async |new |Object\.)+| \[as \S+\]/g, (found, start) => (start ? ' at ' : ''));
}

/**
 * @param {object} run Its native side.
 * @param {string} entry The module of the shim that builds the realm's world.
 * @param {object | undefined} creator What a worker is given.
 * @param {Record<string, Function>} [extras] More for the native side to call, beside the shim's exports.
 */
export function createRealm(run, entry, creator, extras = {}) {
  // With no object of ours behind it, a global is as quick to read as in a browser.
  const context = vm.createContext(vm.constants.DONT_CONTEXTIFY, { microtaskMode: 'afterEvaluate' });
  const modules = new Modules(context, ownSource, tick);
  let shim;
  const inside = modules.load('onionskin:/node/page/inside/main.js');
  const host = inside.furnish((helpers) => addon.bind(run, helpers), {
    stack: () => pageFrames(new Error().stack),
    stackOf: (error) => pageFrames(error?.stack),
    shim: (name, ...args) => (extras[name] ?? shim[name])(...args),
    outside: { atob, btoa, detach: (buffer) => structuredClone(buffer, { transfer: [buffer] }) },
  });
  modules.host = host;

  /** @param {string} site @param {string} [url] @returns {vm.ScriptOptions} */
  function optionsFor(site, url) {
    const [filename, line] = host.nameScript(site, url);
    return { filename, lineOffset: line - 1, importModuleDynamically: (specifier, _, attributes) => modules.import(specifier, filename, attributes) };
  }

  Object.assign(host, {
    creator,
    createWorker: (given) => createRealm(run, '/workers/scope.js', given).shim,
    runModule: (source, url, site) => modules.run(source, url, site),

    runScript(source, site, url) {
      const options = optionsFor(site, url);
      const script = modules.compiling(() => {
        try {
          return new vm.Script(`${source}\n;throw '${DONE}'`, options);
        } catch (error) {
          // So that a script that was cut short is refused in its own words.
          new vm.Script(source, options);
          throw error;
        }
      });
      try {
        script.runInContext(context, { displayErrors: false });
      } catch (thrown) {
        if (thrown !== DONE) throw thrown;
      }
    },

    compile(expression, site) {
      const options = { ...optionsFor(site), parsingContext: context };
      return modules.compiling(() => vm.compileFunction(`return ${expression}`, [], options))();
    },

    runMicrotasks() {
      // A promise takes a few turns to cross between the queues.
      for (let turns = 1; turns > 0; turns--) {
        NOTHING.runInContext(context);
        ({ trackRejection } = shim);
        tick();
        if (modules.stir()) turns = 4;
      }
    },
  });
  shim = modules.load(`onionskin:${entry}`);
  return { shim, evaluate: (source, args) => inside.evaluate(host, source, args) };
}
