import { execFile } from 'node:child_process';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { registryEnvironment } from '../../test-support/registry-environment.js';
import { scratchFolder } from '../../test-support/scratch.js';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const INSTALL = ['install', '--no-audit', '--no-fund', '--prefer-offline'];

export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  // The settings of the npm that runs these tests would point the inner one at the checkout.
  const inherited = /^npm_(config_(local_|global_)?prefix|package_|lifecycle_)/i;
  const env = Object.fromEntries(
    Object.entries(registryEnvironment()).filter(([key]) => !inherited.test(key)),
  );
  const { stdout } = await promisify(execFile)(command, args, { cwd, env }).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export function tarball(name: string): string {
  const folder = join(ROOT, 'tarballs');
  const file = readdirSync(folder).find((each) => new RegExp(`^toolyard-${name}-\\d`).test(each));
  if (!file) throw new Error(`There is no tarball of ${name}: run npm run pack.`);
  return join(folder, file);
}

/** A new project outside the checkout, in which plain npm has installed these. */
export async function projectWith(...specs: string[]): Promise<string> {
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), '{ "private": true, "type": "module" }');
  await run(project, 'npm', ...INSTALL, ...specs);
  return project;
}
