import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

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
    include: ['{packages,apps,examples,test}/**/*.test.ts'],
    setupFiles: ['test-support/isolate.ts'],
    // Many tests mostly wait for other processes, so a small machine can take more than it has cores.
    maxWorkers: Math.max(3, Math.min(availableParallelism() - 1, 8)),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});
