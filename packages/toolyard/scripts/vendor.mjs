// Packs what a new transport builds on, so that `toolyard new transport` needs no registry for it.
import { join } from 'node:path';
import { ensurePnpm, root, run } from '../../../scripts/run.mjs';

ensurePnpm();
for (const folder of ['core', 'sdk', 'mcp']) {
  const out = join(root, 'packages/toolyard/vendor', `toolyard-${folder}.tgz`);
  run('pnpm', ['pack', '--out', out], { quiet: true, cwd: join(root, 'packages', folder) });
}
