// Writes a tarball of every package to tarballs/, from the builds that are there.
import { mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { ensurePnpm, root, run } from './run.mjs';

const destination = join(root, 'tarballs');
ensurePnpm();
rmSync(destination, { recursive: true, force: true });
mkdirSync(destination);
const packed = ['--filter=./packages/*', '--filter=./apps/playground'];
run('pnpm', [...packed, 'pack', '--pack-destination', destination], { quiet: true });
console.error('The packages are in tarballs/.');
