import { fileURLToPath } from 'node:url';

/**
 * The build of one package: ESM only, with declarations left to build-types.mjs.
 * @param {Record<string, string>} entry Output name to source file.
 * @param {import('tsup').Options} [overrides]
 * @returns {import('tsup').Options}
 */
export function preset(entry, overrides = {}) {
  return {
    entry,
    format: 'esm',
    target: 'es2022',
    removeNodeProtocol: false,
    clean: ['!**/*.d.ts'],
    silent: true,
    tsconfig: fileURLToPath(new URL('../tsconfig.build.json', import.meta.url)),
    ...overrides,
  };
}
