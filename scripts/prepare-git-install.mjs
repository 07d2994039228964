// `npm install <git URL>` installs this folder as one package, and runs this script first. It builds
// the workspace and installs the packed packages into bundle/, to which the root's `bin` and
// `exports` point. pnpm runs the script too, during the very setup that it starts.
import { existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './run.mjs';

const bundle = join(root, 'bundle');
const underNpm =
  process.env.npm_config_user_agent?.startsWith('npm/') && !process.env.TOOLYARD_IN_SETUP;

if (underNpm && !existsSync(join(bundle, 'index.js'))) {
  run('node', ['scripts/setup.mjs', '--quiet', '--packages-only']);
  run('node', ['scripts/pack.mjs']);
  rmSync(bundle, { recursive: true, force: true });
  mkdirSync(bundle);
  writeFileSync(join(bundle, 'package.json'), '{ "private": true, "type": "module" }\n');
  const tarballs = readdirSync(join(root, 'tarballs')).map((file) => join(root, 'tarballs', file));
  run('npm', ['install', '--no-save', '--no-audit', '--no-fund', '--ignore-scripts', ...tarballs], {
    cwd: bundle,
    quiet: true,
  });
  writeFileSync(
    join(bundle, 'cli.js'),
    "#!/usr/bin/env node\nimport './node_modules/toolyard/bin/toolyard.js';\n",
    { mode: 0o755 },
  );
  for (const file of ['index.d.ts', 'index.js'])
    writeFileSync(join(bundle, file), "export * from 'toolyard';\n");
}
