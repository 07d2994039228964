import { readFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/**
 * Builds undici into one ES module. As published it is CommonJS, and its `require('node:…')` throws
 * in a program that esbuild has bundled as ESM.
 */
export const bundleUndici = {
  name: 'bundle-undici',
  setup(build) {
    build.onResolve({ filter: /^node:/ }, ({ path, kind }) =>
      kind === 'require-call' ? { path, namespace: 'builtin' } : undefined,
    );
    build.onLoad({ filter: /./, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule(${JSON.stringify(path)});`,
    }));

    // Its licence has to travel with the copy.
    build.onLoad({ filter: /[\\/]undici[\\/]index\.js$/ }, async ({ path }) => {
      const licence = await readFile(join(dirname(path), 'LICENSE'), 'utf8');
      return { contents: `/*! undici\n${licence}*/\n${await readFile(path, 'utf8')}` };
    });
  },
};

/** Imports that module through `imports` in package.json, so that only bundles for Node have it. */
export const importUndici = {
  name: 'import-undici',
  setup(build) {
    build.onResolve({ filter: /^\.\/undici\.js$/ }, () => ({ path: '#undici', external: true }));
  },
};
