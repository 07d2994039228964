import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';
import { SLOW_TESTS } from './test-support/slow-tests.mjs';

const packages = fileURLToPath(new URL('./packages', import.meta.url));

export default defineConfig({
  resolve: {
    // Tests import the source; only the child processes that they start use the builds.
    alias: [
      { find: /^@toolyard\/([^/]+)\/([^.]+)$/, replacement: `${packages}/$1/src/$2/index.ts` },
      { find: /^@toolyard\/([^/]+)$/, replacement: `${packages}/$1/src/index.ts` },
      { find: /^toolyard$/, replacement: `${packages}/toolyard/src/index.ts` },
    ],
  },
  test: {
    // Projects run in the order of their names, so the quick tests fill the gaps that the last long ones leave.
    projects: [
      { extends: true, test: { name: 'long', include: SLOW_TESTS } },
      {
        extends: true,
        test: {
          name: 'quick',
          include: ['{packages,apps,examples,test}/**/*.test.ts'],
          exclude: [...configDefaults.exclude, ...SLOW_TESTS],
          // Loading the source anew for each file would take as long as the tests themselves.
          isolate: false,
        },
      },
    ],
    setupFiles: ['test-support/isolate.ts'],
    // Many tests mostly wait for other processes, so a small machine can take more than it has cores.
    maxWorkers: Math.max(3, Math.min(availableParallelism() - 1, 8)),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});
