import { closeSync, existsSync, openSync, readSync } from 'node:fs';
import { join } from 'node:path';
import type { NpmTree } from '../file/format.js';
import { nameOfFolder } from '../file/package-tree.js';
import { requireDefaultProgram } from '../file/tool-inputs.js';
import { installName } from './install-record.js';
import { type DirectStart, type LockedLaunch, nameOfTree, overlay } from './locked-launch.js';
import { findNode } from './node-runtime.js';
import { npmCommand } from './npm-command.js';
import { labelsOf, npmBuild, scriptedFolders } from './npm-install.js';

/** Installs an npm tree if need be, and gives the launch that takes the runner's place. */
export async function startNpm(locked: LockedLaunch<NpmTree>): Promise<DirectStart> {
  const { spec, context, launch, tree, installs, allowScripts } = locked;
  const program = launch.program ?? requireDefaultProgram(tree, launch.runner);
  const node = await findNode(locked);
  const { allowed, withheld } = scriptedFolders(tree, allowScripts);
  const name = installName(installs.root, tree, [node.abi, allowed]);
  const install = await installs.obtain(name, nameOfTree(tree), context, npmBuild(locked, node));

  const { code } = install;
  const { platform, arch } = process;
  const command = npmCommand(program, launch.args, { tree, code, node, platform, firstLine });
  const agent = `npm/${install.env.npm_config_npm_version} node/v${node.version} ${platform} ${arch} workspaces/false`;
  const told = { ...install.env, npm_config_user_agent: agent };
  const advice = scriptAdvice(
    locked,
    withheld.filter((at) => existsSync(join(code, at))),
  );
  // A start that times out is reported with its last lines of log.
  if (advice) context.log({ level: 'notice', logger: 'lock', message: advice });
  return {
    install,
    spec: {
      ...spec,
      ...command,
      env: overlay({ ...told, ...overlay(spec.env, launch.settings) }, command.env),
      codePaths: [...(spec.codePaths ?? []), code, node.executable],
      ...(advice && { advice }),
    },
  };
}

function scriptAdvice(
  { tree, allowScripts }: LockedLaunch<NpmTree>,
  folders: readonly string[],
): string | undefined {
  if (folders.length === 0) return undefined;
  const wanting = folders.map((at) => nameOfFolder(at, tree.packages[at] ?? {}));
  const names = [...new Set([...allowScripts, ...wanting])].map((name) => JSON.stringify(name));
  return `The install script of ${labelsOf(tree, folders)} was not run. If the server needs it and you trust it, write in the config: lock: { allow_scripts: [${names.join(', ')}] }.`;
}

function firstLine(file: string): string {
  if (!existsSync(file)) return '';
  const descriptor = openSync(file, 'r');
  try {
    const head = Buffer.alloc(256);
    return head.toString('utf8', 0, readSync(descriptor, head)).split('\n', 1).join('');
  } finally {
    closeSync(descriptor);
  }
}
