// A file for Jest's `setupFilesAfterEnv`.
'use strict';

const { expect, beforeEach, afterAll } = globalThis.expect ? globalThis : require('@jest/globals');

require('./index.cjs').setUpTests({ expect, beforeEach, afterAll, command: 'npx jest' });
