import { execFileSync } from 'node:child_process';
import { copyFileSync, linkSync, mkdirSync, readdirSync, readlinkSync, symlinkSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { startOsv } from '../../test-support/osv-server.js';
import { registryEnvironment } from '../../test-support/registry-environment.js';
import { scratchFolder } from '../../test-support/scratch.js';
import { ROOT } from '../outside-workspace/npm.js';
import type { Desk } from './follow.js';

/** Only these are inherited, so no variable can lead a guide to a real client's file or a real model. */
const INHERITED =
  /^(LANG|TMPDIR|DO_NOT_TRACK|DOCKER_HOST|TOOLYARD_KEYRING|NODE_(EXTRA_CA_CERTS|COMPILE_CACHE)|(HTTPS?|NO)_PROXY|npm_config_(registry|cafile))$/i;

/**
 * The text of an `.npmrc`, which also reaches an npm that Toolyard starts. It has the machine's
 * registry and downloads, and keeps what `npx` installs in `folder`.
 */
export function npmSettings(folder: string): string {
  const keys = ['registry', 'cache'];
  const printed = execFileSync('npm', ['config', 'get', ...keys], { encoding: 'utf8' });
  const [registry, cache] = keys.map((key) => new RegExp(`^${key}=(.*)`, 'm').exec(printed)?.[1]);
  const downloads = join(cache ?? '', '_cacache');
  mkdirSync(downloads, { recursive: true });
  mkdirSync(folder);
  symlinkSync(downloads, join(folder, '_cacache'));
  const quiet = 'audit=false\nfund=false\nupdate-notifier=false';
  return `registry=${registry}\ncache=${folder}\nprefer-offline=true\n${quiet}\n`;
}

/** An empty project and a new home, both outside the checkout, with a stand-in for OSV. */
export async function newDesk(): Promise<Desk> {
  const parent = scratchFolder();
  const [folder, HOME] = [join(parent, 'project'), join(parent, 'home')];
  for (const each of [folder, HOME]) mkdirSync(each);
  const inherited = Object.entries(registryEnvironment()).filter(([name]) => INHERITED.test(name));
  const programs = (process.env.PATH ?? '')
    .split(delimiter)
    .filter((path) => !(path.startsWith(ROOT) && path.endsWith('.bin')));
  const PATH = [dirname(process.execPath), ...programs].join(delimiter);
  const OSV_ENDPOINT = (await startOsv([])).url;
  return { folder, env: { ...Object.fromEntries(inherited), HOME, PATH, OSV_ENDPOINT } };
}

/** Copies a project. Packages' files are many and never edited, so those become hard links. */
export function copyProject(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) copyProject(source, target);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else if (/node_modules\/[^/]+\//.test(source)) linkSync(source, target);
    else copyFileSync(source, target);
  }
}
