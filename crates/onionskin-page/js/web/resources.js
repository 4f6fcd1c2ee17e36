// Finds the bytes behind a URL: a blob, a data URL, or a file under the root.
import { host, settings } from '../core/host.js';
import { creator } from '../core/realm.js';

/**
 * With `bytes`, a resource; without, a failure.
 * @typedef {{bytes?: ArrayBuffer, url: string, name: string, type: string, message: string, kind?: string}} Resource
 */

/** What only a document can supply; `main.js` fills it in. */
export const fromDocument = {
  /** @type {() => string | undefined} */
  base: () => undefined,
  /** @type {(text: string, type: string) => object | null} */
  parse: () => null,
  /** @type {(form: object, submitter?: object) => Array<[string, string]>} */
  entriesOf: () => [],
};

export const baseUrl = () => fromDocument.base() ?? creator?.url ?? settings.url;

/** @param {string} reference @returns {string | undefined} */
export const resolveUrl = (reference) => host.resolveUrl(reference, baseUrl());

/** @param {string} reference @returns {string} The line that asks for it: of a script, or else of the page's markup. */
export const siteOf = (reference) => host.site() || host.siteInPage(reference, false);

/**
 * @param {string} reference
 * @param {string} [base]
 * @returns {Resource}
 */
export const load = (reference, base = baseUrl()) => host.read(reference, base);
