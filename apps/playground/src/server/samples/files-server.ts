import { readdir, readFile } from 'node:fs/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import * as z from 'zod';

// It checks no path itself, so whatever it cannot read is the sandbox's doing.
const server = new McpServer({ name: 'files', version: '1.0.0' });
const annotations = { readOnlyHint: true };
const answer = (text: string) => ({ content: [{ type: 'text' as const, text }] });

server.registerTool(
  'read_file',
  {
    description: 'Reads a text file. Both sample files exist, but its sandbox shows only one.',
    inputSchema: { path: z.string().describe('Try shared/menu.txt, then private/diary.txt.') },
    annotations,
  },
  async ({ path }) => answer(await readFile(path, 'utf8')),
);

server.registerTool(
  'list_folder',
  {
    description: 'Lists a folder as the server sees it.',
    inputSchema: { path: z.string().describe('Try . for the sample files, or / for the machine.') },
    annotations,
  },
  async ({ path }) => answer((await readdir(path)).join('\n') || 'It is empty.'),
);

await server.connect(new StdioServerTransport());
