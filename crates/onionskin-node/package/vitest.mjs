// A setup file for Vitest.
import { afterAll, beforeEach, expect } from 'vitest';
import { setUpTests } from './index.mjs';

setUpTests({ expect, beforeEach, afterAll, command: 'npx vitest run' });
