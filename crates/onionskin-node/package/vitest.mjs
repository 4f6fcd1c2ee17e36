// A setup file for Vitest.
import { afterAll, beforeEach, expect } from 'vitest';
import copy from './lib/copy.cjs';

let file;
beforeEach(({ task }) => { ({ file } = task); });
copy.setUpTests({ expect, beforeEach, afterAll, command: 'npx vitest run', file: () => file });
