// Caps the size of core, minified for a browser and gzipped, without zod.
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { build } from 'esbuild';
import { root } from './run.mjs';

const CAP_BYTES = 44_000;

const { outputFiles } = await build({
  entryPoints: [join(root, 'packages/core/dist/index.js')],
  bundle: true,
  minify: true,
  format: 'esm',
  platform: 'browser',
  external: ['zod'],
  write: false,
});
const size = gzipSync(outputFiles[0].contents).length;
console.log(`core is ${size} bytes, and its cap is ${CAP_BYTES}.`);
process.exitCode = size > CAP_BYTES ? 1 : 0;
