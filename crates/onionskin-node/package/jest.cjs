// A file for Jest's `setupFilesAfterEnv`.
'use strict';

const { expect, beforeEach, afterAll } = globalThis.expect ? globalThis : require('@jest/globals');

require('./lib/copy.cjs').setUpTests({ expect, beforeEach, afterAll, command: 'npx jest' });
