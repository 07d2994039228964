import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, resolve } from 'node:path';

/**
 * Builds in the ES modules that `yaml` publishes for browsers. Its build for Node is CommonJS, whose
 * `require('process')` throws in a program that esbuild has bundled as ESM.
 */
export const bundleYaml = {
  name: 'bundle-yaml',
  setup(build) {
    const folder = dirname(createRequire(resolve('package.json')).resolve('yaml/package.json'));
    build.onResolve({ filter: /^yaml$/ }, () => ({
      path: join(folder, 'browser/index.js'),
      sideEffects: false,
    }));

    // Its licence has to travel with the copy, so it goes into a file that every use needs.
    build.onLoad({ filter: /[\\/]yaml[\\/]browser[\\/].*identity\.js$/ }, async ({ path }) => {
      const licence = await readFile(join(folder, 'LICENSE'), 'utf8');
      return { contents: `/*! yaml\n${licence}*/\n${await readFile(path, 'utf8')}` };
    });
  },
};
