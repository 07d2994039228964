// Installs that take long, and so are made once for all tests.
import {
  chmodSync,
  copyFileSync,
  existsSync,
  linkSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { withFileLock } from '@toolyard/sdk/node';
import type { TestContext } from 'vitest';
import { missing } from '../../test-support/programs.js';
import { scratchFolder } from '../../test-support/scratch.js';
import { INSTALL, ROOT, run } from './npm.js';

const MANIFEST = '{ "private": true, "type": "module" }';
const { platform, arch } = process;
const isArm = arch === 'arm64';

/** The makers' own packages for this machine: name, version, and the program in it. */
const BINARIES = {
  bun: [`@oven/bun-${platform}-${isArm ? 'aarch64' : arch}`, '1.5.0', 'bin/bun'],
  deno: [`@deno/${platform}-${arch}${platform === 'linux' ? '-glibc' : ''}`, '2.9.6', 'deno'],
  workerd: [`@cloudflare/workerd-${platform}-${isArm ? arch : 64}`, '1.20261217.1', 'bin/workerd'],
} as const;

const NEXT = ['next@16.5.3', 'react@19.3.1', 'react-dom@19.3.1'];

/** The path of a runtime, which is downloaded into .tools when it is first needed. */
export async function needRuntime(
  context: Pick<TestContext, 'skip'>,
  runtime: keyof typeof BINARIES,
): Promise<string> {
  if (platform !== 'linux' && platform !== 'darwin')
    missing(context, `The tests of ${runtime} need Linux or macOS`);
  const [name, version, program] = BINARIES[runtime];
  const folder = join(ROOT, '.tools', `${runtime}-${version}`);
  const path = join(await installOnce(folder, [`${name}@${version}`]), name, program);
  chmodSync(path, 0o755);
  return path;
}

/** A new project outside the checkout, with every tarball as plain npm has installed them. */
export async function projectWithEverything(): Promise<string> {
  const tarballs = readdirSync(join(ROOT, 'tarballs')).map((file) => join(ROOT, 'tarballs', file));
  const modules = await installOnce(join(process.env.TOOLYARD_TEST_RUN, 'everything'), tarballs);
  const project = scratchFolder();
  writeFileSync(join(project, 'package.json'), MANIFEST);
  linkTree(modules, join(project, 'node_modules'));
  return project;
}

/** Adds Next.js to a project. Its bundler follows no symbolic link that leads out of one. */
export async function addNext(project: string): Promise<void> {
  const modules = await installOnce(join(ROOT, '.tools', NEXT[0].replace('@', '-')), NEXT);
  linkTree(modules, join(project, 'node_modules/next/node_modules'));
  linkTree(join(modules, 'next'), join(project, 'node_modules/next'));
  for (const name of ['react', 'react-dom', 'scheduler'])
    linkTree(join(modules, name), join(project, 'node_modules', name));
}

/** Gives the `node_modules`. */
async function installOnce(folder: string, specs: string[]): Promise<string> {
  const finished = join(folder, 'installed');
  const modules = join(folder, 'node_modules');
  mkdirSync(folder, { recursive: true });
  await withFileLock(finished, async () => {
    if (existsSync(finished)) return;
    rmSync(modules, { recursive: true, force: true });
    writeFileSync(join(folder, 'package.json'), MANIFEST);
    await run(folder, 'npm', ...INSTALL, '--ignore-scripts', ...specs);
    writeFileSync(finished, '');
  });
  return modules;
}

/** Copies a folder, by hard links where both are on one disk. */
function linkTree(from: string, to: string): void {
  mkdirSync(to, { recursive: true });
  const copy = statSync(from).dev === statSync(to).dev ? linkSync : copyFileSync;
  for (const entry of readdirSync(from, { withFileTypes: true })) {
    const [source, target] = [join(from, entry.name), join(to, entry.name)];
    if (entry.isDirectory()) linkTree(source, target);
    else if (entry.isSymbolicLink()) symlinkSync(readlinkSync(source), target);
    else copy(source, target);
  }
}
