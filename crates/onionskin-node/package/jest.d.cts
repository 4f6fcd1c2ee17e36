import type { GoldenMatchers } from './index.cjs';

declare global {
  namespace jest {
    interface Matchers<R> extends GoldenMatchers {}
  }
}

// The `expect` of `@jest/globals`.
declare module 'expect' {
  interface Matchers<R extends void | Promise<void>, T = unknown> extends GoldenMatchers {}
}
