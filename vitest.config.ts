import { defineConfig } from 'vitest/config';

const everyTest = {
  // These only stop a hang. No test asserts on time.
  testTimeout: 120_000,
  hookTimeout: 120_000,
  expect: { poll: { timeout: 30_000, interval: 25 } },
};

export default defineConfig({
  test: {
    // More than the two cores of a small machine, since many tests spend their time waiting.
    maxWorkers: 3,
    // A project is set up only if one of its files is to run.
    projects: [
      {
        test: {
          ...everyTest,
          name: 'unit',
          include: ['**/*.test.ts'],
          exclude: ['**/node_modules', 'dist', 'e2e'],
          globalSetup: 'scripts/test-setup.mjs',
        },
      },
      {
        test: {
          ...everyTest,
          name: 'e2e',
          // A worker keeps its modules and its browser from file to file, so a test must undo what it fakes.
          isolate: false,
          // Optimising the embedded database's WebAssembly costs more than a test gets back.
          execArgv: ['--liftoff-only'],
          include: ['e2e/**/*.test.ts'],
          exclude: process.env.SLOW_TESTS ? [] : ['e2e/slow'],
          globalSetup: 'e2e/global-setup.ts',
        },
      },
    ],
  },
});
