// Every check but the tests. It needs the builds and tarballs of `npm run pack`.
import { run } from './run.mjs';

const checks = [
  ['biome', 'check', '--error-on-warnings', '.'],
  ['tsc', '-p', 'tsconfig.json'],
  ['pnpm', '--filter', './apps/*', 'run', '--if-present', 'typecheck'],
  ['knip', '--no-progress', '--no-config-hints'],
  ...['layers', 'circles', 'size', 'api', 'compatibility', 'types', 'docs', 'release'].map(
    (name) => ['node', `scripts/check-${name}.mjs`],
  ),
];
for (const [program, ...args] of checks) {
  console.log(`> ${program} ${args.join(' ')}`);
  run(program, args);
}
