// `<script>`: classic scripts, modules and import maps, and when each one runs.
import { host, settings } from '../core/host.js';
import { loadFailed, warn } from '../core/notices.js';
import { invoke, queueLoad, reportException } from '../core/tasks.js';
import { readAttribute, reflect } from '../dom/element.js';
import { fire, isListening } from '../dom/events.js';
import { ATTRIBUTE_CHANGED, CONNECTED, page } from '../dom/tree.js';
import { prepareLegacyRegExp } from '../language/regexp.js';
import { baseUrl, load, siteOf } from '../web/resources.js';
import { HTMLElement, defineElements } from './element.js';

/** Called on a script that the parser has reached the end of. */
export const PARSED = Symbol('parsed');
/** @type {Array<() => void>} Scripts that wait for the end of the document. */
export const deferred = [];

const CLASSIC = /^((text|application)\/(x-)?(java|ecma|j|live)script(1\.\d)?)?$/;

/** A line that is not a comment, with a character that is not ASCII. */
const DEPENDS_ON_ENCODING = /^(?![ \t]*(\/\/|\/?\*)).*[^\0-\x7f]/m;
/** @param {ArrayBuffer | undefined} bytes */
const hasByteOrderMark = (bytes) => new Uint8Array(bytes)[0] === 0xef;
/** @type {boolean | undefined} Whether the page leaves its encoding to the server, until that has been said. */
let isUndeclared;

/** @param {string} source Of a classic script. @param {string} site */
function mentionEncoding(source, site) {
  isUndeclared ??= settings.encoding === 'UTF-8' && !page.document.querySelector('meta[charset], meta[content*=charset]') && !hasByteOrderMark(load(settings.url).bytes);
  if (!isUndeclared || !DEPENDS_ON_ENCODING.test(source)) return;
  isUndeclared = false;
  warn('the page declares no encoding, so this script is read as UTF-8, as only some servers have a browser do; add <meta charset="utf-8">', site);
}

/** @param {string} source A script that the user gave, to run before the page's. @param {string} name */
export function runFirst(source, name) {
  page.document.readyState = 'loading';
  invoke(host.runScript, undefined, [source, `${name}:1`, settings.url], name);
}

class HTMLScriptElement extends HTMLElement {
  #started = false;

  get text() { return this.textContent; }
  set text(text) { this.textContent = text; }

  [CONNECTED](mayRun) {
    if (mayRun) this.#start(false);
    else this.#started = true;
  }

  [ATTRIBUTE_CHANGED](name, value) {
    super[ATTRIBUTE_CHANGED](name, value);
    if (name === 'src' && value && this.isConnected) this.#start(false);
  }

  [PARSED]() { this.#start(true); }

  /** @param {boolean} byParser */
  #start(byParser) {
    const type = this.type.trim().toLowerCase();
    const src = readAttribute(this, 'src');
    if (this.#started || !(src || this.text)) return;
    this.#started = true;
    const isModule = type === 'module';
    if (type === 'importmap') invoke(() => this.#mapImports());
    if (!isModule && (!CLASSIC.test(type) || this.noModule)) return;
    const site = src ? siteOf(src) : (byParser && host.siteInPage(this.text, true)) || host.site();
    const run = src ? () => this.#fetch(src, isModule, site) : () => this.#run(this.text, isModule, baseUrl(), site);
    if (byParser && (isModule || (src && (this.defer || this.async)))) deferred.push(run);
    else if (byParser || !(src || isModule)) run();
    else queueLoad(run);
  }

  #mapImports() {
    const { imports = {}, scopes } = JSON.parse(this.text);
    for (const [scope, names] of Object.entries({ '': imports, ...scopes })) {
      for (const [name, target] of Object.entries(names)) host.mapImport(name, target, baseUrl(), scope && host.resolveUrl(scope, baseUrl()));
    }
  }

  /**
   * @param {string} src
   * @param {boolean} isModule
   * @param {string} site
   */
  #fetch(src, isModule, site) {
    const file = load(src);
    const encoding = isModule ? 'utf-8' : this.charset || settings.encoding;
    const runs = file.bytes && !host.refuseUnbuilt(file.name, site);
    if (runs) this.#run(host.decodeText(file.bytes, encoding), isModule, file.url, isModule ? '' : `${file.name}:1`);
    else if (!file.bytes) loadFailed(file, site, isListening(this, 'error'));
    fire(this, runs ? 'load' : 'error');
  }

  /**
   * @param {string} source
   * @param {boolean} isModule
   * @param {string} url
   * @param {string} site Where the source starts; empty for a module that is a file of its own.
   */
  #run(source, isModule, url, site) {
    const { document } = page;
    const outer = document.currentScript;
    prepareLegacyRegExp(source);
    if (!isModule && !this.charset) mentionEncoding(source, site);
    document.currentScript = isModule ? null : this;
    if (isModule) invoke(() => host.runModule(source, url, site)?.then(undefined, (error) => reportException(error, site)));
    else invoke(host.runScript, undefined, [source, site, url], site);
    document.currentScript = outer;
  }
}

reflect(HTMLScriptElement, { url: 'src', text: 'type charset crossOrigin integrity referrerPolicy fetchPriority', flag: 'async defer noModule' });
defineElements({ HTMLScriptElement: [HTMLScriptElement, 'script'] });
