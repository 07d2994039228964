import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';
import { ISOLATED_TESTS, LONG_TESTS } from './test-support/slow-tests.mjs';

const packages = fileURLToPath(new URL('./packages', import.meta.url));

/** Files that take turns in one process. Loading the source anew for each would take as long as the tests. */
function sharing(name, include, others) {
  const exclude = [...configDefaults.exclude, ...others];
  return { extends: true, test: { name, include, exclude, isolate: false } };
}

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
      { extends: true, test: { name: 'isolated', include: ISOLATED_TESTS } },
      sharing('long', LONG_TESTS, ISOLATED_TESTS),
      sharing(
        'quick',
        ['{packages,apps,examples,test}/**/*.test.ts'],
        [...LONG_TESTS, ...ISOLATED_TESTS],
      ),
    ],
    setupFiles: ['test-support/isolate.ts'],
    // Many tests mostly wait for other processes, so a small machine can take more than it has cores.
    maxWorkers: Math.max(3, Math.min(availableParallelism() - 1, 8)),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});
