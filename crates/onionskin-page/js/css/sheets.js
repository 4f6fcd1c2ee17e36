// Style sheets and the cascade: which value of each property applies to an element.
import { addDeclaredFont } from '../canvas/fonts.js';
import { host } from '../core/host.js';
import { sheetFailed } from '../core/notices.js';
import { DOCUMENT_ID, ID, cachedPerNode, wrap } from '../dom/tree.js';
import { load } from '../web/resources.js';
import { longhands, parseDeclarations, split } from './declarations.js';
import { matchesMedia } from './media.js';

/** The method by which a `<style>` or `<link>` gives its rules. */
export const SHEET = Symbol('sheet');
const DEEPEST_IMPORT = 8;

/** @typedef {{selectors: string, body: string}} Rule */

/**
 * @param {string} css
 * @returns {Array<{prelude: string, body: string}>} Its outermost blocks and statements.
 */
function blocks(css) {
  const found = [];
  let depth = 0;
  let start = 0;
  let open = 0;
  for (const { 0: token, index } of css.matchAll(/"(\\.|[^"\\])*"|'(\\.|[^'\\])*'|url\([^"')]*\)|[{};]/g)) {
    if (token === '{' && depth++ === 0) open = index;
    const closes = token === '}' && depth > 0 && --depth === 0;
    if (!closes && !(token === ';' && depth === 0)) continue;
    found.push({ prelude: css.slice(start, closes ? open : index).trim(), body: closes ? css.slice(open + 1, index) : '' });
    start = index + 1;
  }
  return found;
}

/**
 * Reads a sheet, following its imports and starting to load its fonts.
 * @param {string} css
 * @param {string} url What its own URLs are relative to.
 * @param {string} site
 * @param {number} [depth]
 * @returns {Rule[]} The rules that apply to this window.
 */
export function parseSheet(css, url, site, depth = 0) {
  return blocks(css.replace(/\/\*[^]*?\*\/|<!--|-->/g, '')).flatMap(({ prelude, body }) => {
    const [, keyword, rest] = /^@([\w-]+)\s*([^]*)$/.exec(prelude) ?? [];
    switch (keyword?.toLowerCase()) {
      case undefined: return [{ selectors: prelude, body }];
      case 'media': return matchesMedia(rest) ? parseSheet(body, url, site, depth) : [];
      case 'layer':
      case 'supports': return rest.startsWith('not') ? [] : parseSheet(body, url, site, depth);
      case 'import': return (depth < DEEPEST_IMPORT && fetchSheet(/^(?:url\(\s*)?["']?([^"')]*)/.exec(rest)[1], url, site, depth + 1)) || [];
      case 'font-face':
        addDeclaredFont(parseDeclarations(body), url, site);
        return [];
      default: return [];
    }
  });
}

/**
 * @param {string} href
 * @param {string} base
 * @param {string} site
 * @param {number} [depth]
 * @returns {Rule[] | null}
 */
export function fetchSheet(href, base, site, depth) {
  const file = load(href, base);
  if (file.bytes) return parseSheet(host.decodeText(file.bytes), file.url, file.name, depth);
  sheetFailed(file, site);
  return null;
}

/** @param {string} selector @returns {number} Ids outweigh classes, which outweigh tags. */
function specificity(selector) {
  const count = (pattern) => selector.match(pattern)?.length ?? 0;
  return count(/#/g) * 1e6 + count(/[.[]|:(?!not|is|where)/g) * 1e3 + count(/(^|[\s>+~(])[a-z]/gi);
}

const activeRules = cachedPerNode(() => host.select(DOCUMENT_ID, 'style, link', Infinity).map(wrap)
  .filter((element) => element[SHEET] && matchesMedia(element.media)).flatMap((element) => element[SHEET]()));

/** @type {(element: Element) => Map<string, string>} The values that the page gives an element, by longhand. */
export const declaredStyle = cachedPerNode((element) => {
  const id = element[ID];
  const matched = (element.isConnected ? activeRules(null) : []).filter((rule) => host.matchesRule(id, rule.selectors)).map((rule) => ({
    weight: Math.max(...split(rule.selectors, ',').filter((selector) => host.matchesRule(id, selector)).map(specificity)),
    declarations: (rule.declarations ??= parseDeclarations(rule.body)),
  }));
  const sources = matched.sort((a, b) => a.weight - b.weight).map((rule) => rule.declarations);
  const all = [...sources, parseDeclarations(host.attribute(id, 'style') ?? '')].flatMap((declarations) => [...declarations]);
  const isImportant = ([, value]) => /!\s*important$/i.test(value);
  const ordered = [...all.filter((entry) => !isImportant(entry)), ...all.filter(isImportant)];
  return new Map(ordered.flatMap(([name, value]) => longhands(name, value.replace(/\s*!\s*important$/i, ''))));
});
