import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['**/*.test.ts'],
    exclude: ['node_modules', 'dist'],
    globalSetup: 'e2e/testing/global-setup.ts',
    // More than the two cores of a small machine, since many tests spend their time waiting.
    maxWorkers: 3,
    // These only stop a hang. No test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000, interval: 25 } },
  },
});
