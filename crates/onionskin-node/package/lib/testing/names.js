// Where the goldens of a test file lie, and what they are called.
import { createHash } from 'node:crypto';
import { basename, dirname, join } from 'node:path';

const LONGEST_NAME = 80;
const HASH_LENGTH = 8;

/** @param {string} testPath @returns {string} */
export const folderOf = (testPath) => join(dirname(testPath), '__goldens__', basename(testPath));

/** @param {string} title */
const wordsOf = (title) => title.normalize('NFC').toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join('-') ?? '';

/** @param {string} title @returns {string} What the name starts with of any title that starts with this one. */
export const stemOf = (title) => Buffer.from(wordsOf(title)).toString('utf8', 0, LONGEST_NAME - HASH_LENGTH - 1).replace(/\uFFFD$/, '');

/** @param {string} title @returns {string} A folder's name that every system takes. */
export function nameOf(title) {
  const [words, stem] = [wordsOf(title), stemOf(title)];
  if (words && Buffer.byteLength(words) <= LONGEST_NAME) return words;
  return `${stem}${stem && '-'}${createHash('sha256').update(title).digest('hex').slice(0, HASH_LENGTH)}`;
}
