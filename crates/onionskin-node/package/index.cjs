'use strict';

module.exports = require('./lib/copy.cjs').api;
