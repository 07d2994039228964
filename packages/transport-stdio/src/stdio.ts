import type { CommonConfig, ConnectContext, Transport } from '@toolyard/core';
import { findReferences } from '@toolyard/core/variables';
import { connectProcess } from '@toolyard/mcp/node';
import { defineTransport } from '@toolyard/sdk';
import * as z from 'zod';

/** The fields of a `stdio` extension. */
export interface StdioConfig {
  /** The program: a name to look up on PATH, or a path. It may hold `${env:NAME}`. */
  cmd: string;
  /** Passed as they are, with no shell. Each may hold `${env:NAME}`. Default none. */
  args: string[];
  /** Where it runs. It may hold variables. Default: the manager's working directory, or the scope's. */
  cwd?: string;
}

/** Options of `stdio`. */
export interface StdioOptions {
  /** A larger result fails its own call with `TOO_LARGE`. Default 128 MiB. */
  maxMessageBytes?: number;
}

const PROGRAM_HELP = 'must name the program to run, such as npx';
// YAML reads `8080` and `true` as a number and a boolean.
const argument = z.union([z.string(), z.number(), z.boolean()], 'must be text').transform(String);
const config = z.object({
  cmd: z.string(PROGRAM_HELP).trim().min(1, PROGRAM_HELP),
  args: z.array(argument, 'must be a list, such as ["-y", "some-server"]').default([]),
  cwd: z.string('must be the path of a folder').optional(),
});

/** The transport of `type: stdio`: an MCP server in a child process. */
export function stdio({
  maxMessageBytes,
}: StdioOptions = {}): Transport<StdioConfig, z.input<typeof config>> {
  return defineTransport({
    type: 'stdio',
    config,
    async connect({ cmd, args, cwd, envs }, context) {
      // `$NAME` is left alone, since it may be meant for the shell of `sh -c`.
      const fill = (text: string) => context.expand(text, { explicit: true });
      const spec = {
        cmd: fill(cmd),
        args: args.map(fill),
        env: context.env,
        ...(cwd && { cwd: folderOf(cwd, envs, context) }),
      };
      return connectProcess(spec, context, { maxMessageBytes });
    },
  });
}

/** A caller's value names a folder as it is, though a launcher takes a leading `~` for the home. */
function folderOf(cwd: string, envs: CommonConfig['envs'], context: ConnectContext): string {
  const folder = context.expand(cwd);
  const [first] = findReferences(cwd, 'all');
  if (!folder.startsWith('~') || first?.index !== 0) return folder;
  const [origin] =
    first.source === 'caller' ? [first] : findReferences(String(envs?.[first.name]), 'explicit');
  const isCallers =
    origin?.source === 'caller' &&
    origin.index === 0 &&
    context.expand(origin.text) !== origin.fallback;
  return isCallers ? `./${folder}` : folder;
}
