import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import type { BuiltinContext, BuiltinServer } from '@toolyard/transport-builtin';
import { addEditFile, addWriteFile } from './change-file.js';
import type { FileTurns } from './file-turns.js';
import { HostFiles, usualHostPaths } from './host-files.js';
import { absolute } from './paths.js';
import { addReadFile } from './read-file.js';
import { addShell } from './shell-tool.js';
import { addTree } from './tree.js';
import { Workspace } from './workspace.js';

export async function developerServer(
  context: BuiltinContext,
  allowedPaths: readonly string[],
  protectedPaths: readonly string[],
  turns: FileTurns,
): Promise<BuiltinServer> {
  const { workingDirectory } = context;
  const instructions =
    `The working directory is ${workingDirectory}. Look around with tree, read a file before ` +
    'you change it, and prefer edit_file to writing a whole file again. Search with shell.';
  const server = new McpServer(
    { name: 'developer', version: '1.0.0' },
    { instructions, capabilities: { logging: {} } },
  );
  const hostFiles = new HostFiles(async () => [
    ...usualHostPaths(workingDirectory),
    ...protectedPaths.map((path) => absolute(workingDirectory, path)),
    ...((await context.protectedPaths?.()) ?? []),
  ]);
  await hostFiles.look();
  const workspace = new Workspace(
    workingDirectory,
    allowedPaths,
    hostFiles,
    turns,
    context.sandbox,
  );
  addReadFile(server, workspace);
  addWriteFile(server, workspace);
  addEditFile(server, workspace);
  addTree(server, workspace);
  addShell(server, context);
  return server;
}
