import 'vitest';
import type { GoldenMatchers } from './index.cjs';

declare module 'vitest' {
  interface Assertion<T = any> extends GoldenMatchers {}
}
