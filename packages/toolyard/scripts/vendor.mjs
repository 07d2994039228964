// Packs what a new transport builds on, so that `toolyard new transport` needs no registry for it.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { create, extract } from 'tar';
import { ensurePnpm, readJson, root, run } from '../../../scripts/run.mjs';

const vendor = join(root, 'packages/toolyard/vendor');
ensurePnpm();
mkdirSync(vendor, { recursive: true });
for (const folder of ['core', 'sdk', 'mcp']) {
  const cwd = mkdtempSync(join(tmpdir(), 'toolyard-vendor-'));
  try {
    const packed = join(cwd, 'packed.tgz');
    run('pnpm', ['pack', '--out', packed], { quiet: true, cwd: join(root, 'packages', folder) });
    await extract({ cwd, file: packed });
    // A transport bundles these packages, and npm bundles all that they depend on. They use the
    // transport's own zod instead.
    const path = join(cwd, 'package/package.json');
    const manifest = readJson(path);
    delete manifest.dependencies.zod;
    writeFileSync(path, `${JSON.stringify(manifest, null, 2)}\n`);
    const file = join(vendor, `toolyard-${folder}.tgz`);
    await create({ cwd, file, gzip: true, portable: true, mtime: new Date(0) }, ['package']);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
