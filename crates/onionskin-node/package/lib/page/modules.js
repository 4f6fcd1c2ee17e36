// The ES modules of one realm: the shim's, and the page's, which the host finds under its root.
import vm from 'node:vm';

const RETHROW = new vm.Script('throw error');

export class Modules {
  /** @type {Record<string, Function>} Set before any of the page's modules is asked for. */
  host;
  #context;
  #ownSource;
  #tick;
  #SyntaxError;
  /** @type {Map<string, vm.SourceTextModule>} */
  #known = new Map();
  /** @type {Array<() => void>} The `import()`s that have yet to start. */
  #imports = [];
  #hasStirred = false;

  /**
   * @param {vm.Context} context
   * @param {(name: string) => string} ownSource
   * @param {() => void} tick Runs the thread's microtasks.
   */
  constructor(context, ownSource, tick) {
    [this.#context, this.#ownSource, this.#tick, this.#SyntaxError] = [context, ownSource, tick, context.SyntaxError];
  }

  /**
   * Gives a syntax error the realm's own class, and its line as a stack trace.
   * @template T
   * @param {() => T} compile
   */
  compiling(compile) {
    try {
      return compile();
    } catch (error) {
      if (error?.name !== 'SyntaxError') throw error;
      try {
        // Node tells a module's line only when it is about to display the error.
        RETHROW.runInNewContext({ error });
      } catch { /* It is the same error. */ }
      throw Object.assign(new this.#SyntaxError(error.message), { stack: `    at ${error.stack.split('\n')[0]}:1` });
    }
  }

  /** @param {string} identifier @param {string} source @param {string} [url] @param {number} [line] */
  #create(identifier, source, url, line = 1) {
    return this.compiling(() => new vm.SourceTextModule(source, {
      identifier,
      context: this.#context,
      lineOffset: line - 1,
      initializeImportMeta: (meta) => { meta.url = url; },
      importModuleDynamically: (specifier, _, attributes) => this.import(specifier, identifier, attributes),
    }));
  }

  /** @param {string} specifier @param {string} importer @param {{type?: string}} [attributes] */
  #find(specifier, importer, attributes) {
    const isOwn = importer.startsWith('onionskin:');
    const name = isOwn ? new URL(specifier, importer).href : this.host.resolveModule(specifier, importer);
    if (!this.#known.has(name)) {
      const [source, url] = isOwn ? [this.#ownSource(name)] : this.host.moduleSource(name, attributes?.type);
      this.#known.set(name, this.#create(name, source, url));
    }
    return this.#known.get(name);
  }

  /** @param {vm.SourceTextModule} module @returns {Promise<vm.SourceTextModule>} All but what it awaits has run when this returns. */
  #evaluate(module) {
    if (module.status === 'unlinked') {
      let failure;
      const find = (specifier, importer, { attributes }) => this.#find(specifier, importer.identifier, attributes);
      module.link(find).catch((error) => { failure = error; });
      this.#tick();
      if (failure) this.compiling(() => { throw failure.cause ?? failure; });
    }
    if (module.status === 'errored') throw module.error;
    this.#hasStirred = true;
    return module.evaluate().then(() => module).finally(() => { this.#hasStirred = true; });
  }

  /** @param {string} name One of the shim's or this package's. @returns {Record<string, any>} Its exports. */
  load(name) {
    const module = this.#find(name, name);
    this.#evaluate(module).catch(() => {});
    if (module.status === 'errored') throw module.error;
    return module.namespace;
  }

  /** As `host.runModule`. @param {string} source @param {string} url @param {string} site With none, the module is the file at `url`. */
  run(source, url, site) {
    if (!site) return this.#evaluate(this.#find(url, ''));
    const [name, line] = this.host.nameScript(site, url);
    return this.#evaluate(this.#create(name, source, url, line));
  }

  /**
   * As `import()`, which starts once the script that calls it has ended.
   * @param {string} specifier @param {string} importer @param {{type?: string}} [attributes]
   */
  import(specifier, importer, attributes) {
    return new Promise((resolve, reject) => {
      this.#imports.push(() => {
        try {
          resolve(this.#evaluate(this.#find(specifier, importer, attributes)));
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  /** Starts the imports that wait. @returns {boolean} Whether any module has started or ended since this was last asked. */
  stir() {
    const hasStirred = this.#hasStirred || this.#imports.length > 0;
    this.#hasStirred = false;
    while (this.#imports.length > 0) this.#imports.shift()();
    return hasStirred;
  }
}
