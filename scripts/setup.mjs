// Installs and builds the workspace. Both steps are quick when nothing has changed.
import { parseArgs } from 'node:util';
import { ensurePnpm, run } from './run.mjs';

const [major, minor] = process.versions.node.split('.').map(Number);
if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`Toolyard needs Node 20.19 or later, and this is ${process.version}.`);
  process.exit(1);
}

const { values } = parseArgs({
  options: {
    quiet: { type: 'boolean' },
    'no-types': { type: 'boolean' },
    'packages-only': { type: 'boolean' },
  },
});
const { quiet } = values;

console.error('Installing dependencies…');
ensurePnpm();
run('pnpm', ['install', '--frozen-lockfile', '--config.confirmModulesPurge=false'], { quiet });
console.error('Building…');
// `vendor` packs declarations, so it has the root's `types` run first.
const tasks = values['no-types'] ? ['build'] : ['build', 'vendor'];
const scope = values['packages-only'] ? ['--filter=./packages/*'] : [];
run('turbo', ['run', ...tasks, ...scope, '--concurrency=100%', '--output-logs=errors-only'], {
  quiet,
});
