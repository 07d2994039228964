import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';

const SOURCE = new URL('../peers/', import.meta.url);
const FOLDER = new URL('../../../.tools/bench-peers/', import.meta.url);

/** Where the adapter of a peer is, beside the peer's package. */
export function peerModule(name: string): URL {
  return new URL(`${name}.mjs`, FOLDER);
}

/** Installs the pinned peers outside the workspace, unless exactly these are there already. */
export function installPeers(): void {
  cpSync(SOURCE, FOLDER, { recursive: true });
  const wanted = readFileSync(new URL('package.json', SOURCE), 'utf8');
  const stamp = new URL('node_modules/.installed', FOLDER);
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) return;
  console.error('Installing the peers into .tools/bench-peers (about 1 GB)…');
  const { status } = spawnSync('npm install --ignore-scripts --no-audit --no-fund', {
    cwd: FOLDER,
    // npm is to check the peers' `engines` against this Node, and not the first on PATH.
    env: { ...process.env, PATH: dirname(process.execPath) + delimiter + process.env.PATH },
    shell: true,
    stdio: ['ignore', 2, 2],
  });
  if (status !== 0) {
    throw new Error('npm could not install the peers. Mend what it reports, or pass --no-peers.');
  }
  writeFileSync(stamp, wanted);
}
