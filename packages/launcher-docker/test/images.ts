import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { rm, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import type { TestContext } from 'vitest';
import { carryProgram, type DockerEngine } from '../../../test-support/docker-engine.js';
import { needProgram } from '../../../test-support/programs.js';

const run = promisify(execFile);
const PYTHON = '/usr/bin/python3';

export const repository = fileURLToPath(new URL('../../..', import.meta.url)).replace(/\/$/, '');

async function addBusybox(root: string, busybox: string): Promise<void> {
  await carryProgram(root, busybox, '/bin/busybox');
  const applets = (await run(busybox, ['--list'])).stdout.trim().split('\n');
  for (const applet of applets)
    if (applet !== 'busybox') await symlink('busybox', join(root, 'bin', applet));
}

/** Imports `busybox`, `dash` (the same with Debian's shell) and `bare`, which has no `sh`. */
export async function importSmallImages(engine: DockerEngine, context: Pick<TestContext, 'skip'>) {
  const [busybox, dash] = [needProgram(context, 'busybox'), needProgram(context, 'dash')];
  await Promise.all([
    engine.importImage('busybox', (root) => addBusybox(root, busybox)),
    engine.importImage('bare', (root) => carryProgram(root, busybox, '/bin/busybox')),
    engine.importImage('dash', async (root) => {
      await addBusybox(root, busybox);
      await rm(join(root, 'bin/sh'));
      await carryProgram(root, dash, '/bin/sh');
    }),
  ]);
}

/** Some builds of Node look for their libraries beside their own folder. */
const NODE_LIBRARIES = join(process.execPath, '../../lib');

/** What `runtimes` borrows from this machine, which is far quicker than copying it into the image. */
export const RUNTIME_MOUNTS = ['/usr/lib', '/lib', '/lib64']
  .filter((folder) => existsSync(folder))
  .concat(`${process.execPath}:/opt/node/bin/node`)
  .concat(existsSync(NODE_LIBRARIES) ? `${NODE_LIBRARIES}:/opt/node/lib` : []);

/** Imports `runtimes`, laid out as the recipe's image is. Its `toolyard` needs this repository mounted. */
export async function importRuntimes(engine: DockerEngine, context: Pick<TestContext, 'skip'>) {
  const [busybox, dash] = [needProgram(context, 'busybox'), needProgram(context, 'dash')];
  const [uv, uvx] = [needProgram(context, 'uv'), needProgram(context, 'uvx')];
  const fill = async (root: string) => {
    await addBusybox(root, busybox);
    await symlink('/opt/node/bin/node', join(root, 'bin/node'));
    // uv learns which C library there is from a dynamically linked shell.
    await carryProgram(root, dash, '/bin/dash');
    await carryProgram(root, uv, '/bin/uv');
    await carryProgram(root, uvx, '/bin/uvx');
    await carryProgram(root, PYTHON);
    const download = ['pip', 'download', '-q', '-d', join(root, 'wheels'), 'mcp'];
    await run(uvx, ['--python', PYTHON, ...download]);
    const cli = `#!/bin/sh\nexec node '${repository}/packages/toolyard/bin/toolyard.js' "$@"\n`;
    await writeFile(join(root, 'bin/toolyard'), cli, { mode: 0o755 });
  };
  await engine.importImage('runtimes', fill, ['ENV UV_FIND_LINKS=/wheels']);
}
