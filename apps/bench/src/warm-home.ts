import { execFile, execSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { NOTE, noteIn, publishedServer } from './servers/published-servers.js';
import { CONFIG, commandArgs } from './trial/command-line.js';
import type { Runner } from './trial/job.js';
import { stdioEntries } from './trial/manager-contender.js';

const TOOLS_UV = fileURLToPath(new URL('../../../.tools/uv/bin', import.meta.url));

/** On this `PATH`, `npx` and its server run on the same Node as the contender. */
export function runnersPath(): string {
  return [dirname(process.execPath), process.env.PATH, TOOLS_UV].join(delimiter);
}

/**
 * Sets up the home in which a measure's trials share their caches, and locks its server there.
 * Clients pass few variables on to a server, so the registries are named in files.
 */
export async function prepareHome(
  runner: Runner,
  home: string,
  env: NodeJS.ProcessEnv,
  signal: AbortSignal,
): Promise<void> {
  const write = (path: string, ...lines: string[]) => {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, lines.join('\n'));
  };
  const npmSettings = ['registry', 'cafile']
    .map((key) => `${key}=${execSync(`npm config get ${key}`, { encoding: 'utf8' }).trim()}`)
    .filter((line) => !line.endsWith('=null'));
  write(join(home, '.npmrc'), ...npmSettings, 'update-notifier=false', 'audit=false');
  const index = process.env.UV_DEFAULT_INDEX;
  const indexes = index ? ['[[index]]', `url = ${JSON.stringify(index)}`, 'default = true'] : [];
  write(join(home, '.config/uv/uv.toml'), 'system-certs = true', ...indexes);
  write(noteIn(home), NOTE);
  const extensions = stdioEntries([publishedServer(runner, home).server]);
  write(join(home, CONFIG), JSON.stringify({ extensions }));
  await promisify(execFile)(process.execPath, commandArgs('lock'), { cwd: home, env, signal });
}
