// Every check but the tests. It needs the builds and tarballs of `npm run pack`.
import { availableParallelism } from 'node:os';
import { attempt } from './run.mjs';

const script = (name) => ['node', `scripts/check-${name}.mjs`];
// TypeScript 7 checks the source. It has no API for the scripts and the build, which use 5.
const tsc = (project) => ['node', 'node_modules/typescript-7/bin/tsc', '-p', project];

// The slowest come first, so that all cores finish together.
const waiting = [
  ...['release', 'docs', 'compatibility'].map(script),
  ['knip', '--no-progress', '--no-config-hints'],
  tsc('.'),
  tsc('apps/playground'),
  ['biome', 'check', '--error-on-warnings', '.'],
  ...['types', 'api', 'circles', 'layers', 'size'].map(script),
];
const failed = [];

async function work() {
  while (waiting.length > 0) {
    const [program, ...args] = waiting.shift();
    const name = [program, ...args].join(' ');
    const { passed, output } = await attempt(program, args);
    console.log(`> ${name}\n${output}`.trim());
    if (!passed) failed.push(name);
  }
}

await Promise.all(Array.from({ length: availableParallelism() }, work));
console.log(failed.length > 0 ? `These failed:\n${failed.join('\n')}` : 'Every check passed.');
process.exitCode = failed.length > 0 ? 1 : 0;
