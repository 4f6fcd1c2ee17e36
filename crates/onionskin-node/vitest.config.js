import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { dir: 'test', setupFiles: ['onionskin-canvas/vitest'], testTimeout: 120_000 },
});
