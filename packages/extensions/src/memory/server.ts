import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { ifMissing, toolyardHome } from '@toolyard/sdk/node';
import { memoryFiles } from './memory-files.js';
import { addRemember, addRetrieve } from './recall-tools.js';
import { addRemovals } from './removal-tools.js';

const INSTRUCTIONS =
  'Memories last between conversations. Call retrieve_memories when a task begins, and ' +
  'remember_memory for a lasting fact or preference. Never store passwords or keys.';

export async function memoryServer(
  workingDirectory: string,
  folder = join(toolyardHome(), 'memory'),
): Promise<McpServer> {
  const project = (await realpath(workingDirectory).catch(ifMissing)) ?? workingDirectory;
  const files = memoryFiles(folder, project);
  const server = new McpServer(
    { name: 'memory', version: '1.0.0' },
    { instructions: INSTRUCTIONS },
  );
  addRemember(server, files);
  addRetrieve(server, files);
  addRemovals(server, files);
  return server;
}
