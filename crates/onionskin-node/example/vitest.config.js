import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { dir: 'test', environment: 'happy-dom', setupFiles: ['onionskin-canvas/vitest'] },
});
