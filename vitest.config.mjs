import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { configDefaults, defineConfig } from 'vitest/config';
import { ISOLATED_TESTS, LONG_TESTS } from './test-support/slow-tests.mjs';

const packages = fileURLToPath(new URL('./packages', import.meta.url));

/** Leads the names of our packages to one kind of file. In `subpath`, $2 is the name after the package's. */
function aliases(subpath, index) {
  return [
    { find: /^@toolyard\/([^/]+)\/([^.]+)$/, replacement: `${packages}/$1/${subpath}` },
    { find: /^@toolyard\/([^/]+)$/, replacement: `${packages}/$1/${index}` },
    { find: /^toolyard$/, replacement: `${packages}/toolyard/${index}` },
  ];
}

/** Files that take turns in one process. Loading the source anew for each would take as long as the tests. */
function sharing(name, include, others) {
  const exclude = [...configDefaults.exclude, ...others];
  return {
    extends: true,
    // A test imports the source of its own package, and the builds of the others, which Node runs faster.
    resolve: { alias: aliases('dist/$2.js', 'dist/index.js') },
    test: {
      name,
      include,
      exclude,
      isolate: false,
      server: { deps: { external: [/\/packages\/[^/]+\/dist\//] } },
    },
  };
}

export default defineConfig({
  test: {
    // Projects run in the order of their names, so the quick tests fill the gaps that the last long ones leave.
    projects: [
      {
        extends: true,
        resolve: { alias: aliases('src/$2/index.ts', 'src/index.ts') },
        test: { name: 'isolated', include: ISOLATED_TESTS },
      },
      sharing('long', LONG_TESTS, ISOLATED_TESTS),
      sharing(
        'quick',
        ['{packages,apps,examples,test}/**/*.test.ts'],
        [...LONG_TESTS, ...ISOLATED_TESTS],
      ),
    ],
    globalSetup: ['test-support/run-folder.ts'],
    setupFiles: ['test-support/isolate.ts'],
    // Many tests mostly wait for other processes, so a small machine can take more than it has cores.
    maxWorkers: Math.max(4, Math.min(availableParallelism() - 1, 8)),
    testTimeout: 60_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 20_000, interval: 25 } },
  },
});
