// Has the runner treat the goldens that no test uses as it treats obsolete snapshots.
//
// Once a file has run, Jest and Vitest both tell their snapshots which tests did not run to the end,
// ask which are left unchecked, and have those removed.
import { join, resolve } from 'node:path';
import { addon } from '../canvas/world.js';
import { updatesOf } from './golden.js';
import { folderOf, stemOf } from './names.js';

/** @param {any} task One of Vitest's. @param {string} title @returns {string[]} The tests in it that have not passed. */
function unfinished(task, title) {
  if (task.tasks) return task.tasks.flatMap((inner) => unfinished(inner, `${title} ${inner.name}`));
  return task.result?.state === 'pass' && !task.fails ? [] : [title];
}

/**
 * @param {{snapshotState: any, testPath: string}} state What `expect.getState()` gives.
 * @param {Set<string>} used The paths of the goldens that the file's tests have asked for.
 * @param {object} [file] In Vitest, which says nothing of the tests that failed, the file's task.
 */
export function addObsolete({ snapshotState: snapshots, testPath }, used, file) {
  const folder = folderOf(testPath);
  let names = addon.goldensIn(folder).filter((name) => !used.has(resolve(folder, name)));
  if (names.length === 0) return;

  /** @param {string} title That of a test that may not have reached its goldens. */
  function spare(title) {
    const stem = stemOf(title);
    names = names.filter((name) => !name.startsWith(stem));
  }

  if (file) unfinished(file, '').forEach(spare);
  const { markSnapshotsAsCheckedForTest, getUncheckedCount, getUncheckedKeys, removeUncheckedKeys } = snapshots;
  Object.assign(snapshots, {
    getUncheckedCount: () => getUncheckedCount.call(snapshots) + names.length,
    getUncheckedKeys: () => [...getUncheckedKeys.call(snapshots), ...names.map((name) => `the golden ${name}`)],

    markSnapshotsAsCheckedForTest(title) {
      spare(title);
      markSnapshotsAsCheckedForTest.call(snapshots, title);
    },

    removeUncheckedKeys() {
      if (updatesOf(snapshots) === 'all') for (const name of names.splice(0)) addon.prune(join(folder, name));
      removeUncheckedKeys.call(snapshots);
    },
  });
}
