// Finds the files that were built for this platform.
'use strict';

const { join } = require('node:path');

const platform = `${process.platform}-${process.arch}`;

/** @param {string} file @returns {string} Its path. */
exports.prebuilt = function prebuilt(file) {
  try {
    return require.resolve(`onionskin-canvas-${platform}/${file}`);
  } catch (cause) {
    throw new Error(`onionskin-canvas cannot find onionskin-canvas-${platform}, its build for this platform; install that too, or install again without --omit=optional`, { cause });
  }
};

/** @returns {Record<string, any>} What crates/onionskin-node exports. */
exports.loadAddon = () => require(exports.prebuilt('onionskin.node'));

/** The package's own folder. This file and the bundle both lie one below it. */
exports.root = join(__dirname, '..');
