import { posix, win32 } from 'node:path';
import type { LaunchSpec } from '@toolyard/core';
import type { NpmTree } from '../file/format.js';
import type { NodeRuntime } from './node-runtime.js';

const PLAIN_NODE = /^#!\s*\S*[/\\]env\s+(?:-S\s+)?node\s*$/;

/** An installed tree, and the system that it is on. */
export interface NpmPlace {
  tree: NpmTree;
  /** The folder that holds `node_modules`. */
  code: string;
  node: NodeRuntime;
  platform: NodeJS.Platform;
  /** The first line of a file. */
  firstLine(file: string): string;
}

/** The command and variables with which `npx` runs a program of a tree, or else one on the PATH. */
export function npmCommand(
  program: string,
  args: readonly string[],
  { tree, code, node, platform, firstLine }: NpmPlace,
): Pick<LaunchSpec, 'cmd' | 'args' | 'env'> {
  const windows = platform === 'win32';
  const paths = windows ? win32 : posix;
  const upFrom = (folder: string): string[] =>
    paths.dirname(folder) === folder ? [folder] : [folder, ...upFrom(paths.dirname(folder))];
  const bins = [code, ...upFrom(node.cwd)].map((it) => paths.join(it, 'node_modules', '.bin'));
  const env = {
    PATH: [...bins, node.path].join(paths.delimiter),
    INIT_CWD: node.cwd,
    ...(!windows && { PWD: node.cwd }),
    NODE: node.executable,
    npm_node_execpath: node.executable,
    npm_command: 'exec',
    npm_lifecycle_event: 'npx',
    npm_lifecycle_script: program,
  };
  // Only the packages at the top have their programs linked.
  const owners = Object.entries(tree.packages).filter(
    ([at, { bin = {} }]) => !at.includes('/node_modules/') && Object.hasOwn(bin, program),
  );
  const [owner] = owners;
  if (!owner) return { cmd: program, args, env };

  const link = paths.join(code, 'node_modules', '.bin', program);
  // Windows has a batch file in place of the link. Where two packages have the name, only it says whose won.
  const file = windows ? paths.join(code, owner[0], owner[1].bin?.[program] ?? '') : link;
  if ((!windows || owners.length === 1) && PLAIN_NODE.test(firstLine(file)))
    return { cmd: node.executable, args: [file, ...args], env };
  return { cmd: windows ? `${link}.cmd` : link, args, env };
}
