import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { scratchFolder } from '../test-support/scratch.js';

/** Runs one of the checks in `scripts/` on a folder that holds these files, by their paths. */
export function runCheck(name: string, files: Record<string, string>) {
  const home = scratchFolder();
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(home, path)), { recursive: true });
    writeFileSync(join(home, path), text);
  }
  return spawnSync(process.execPath, [`scripts/check-${name}.mjs`, home], { encoding: 'utf8' });
}
