import { writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import type { ServerSpec } from '../trial/contender.js';

const NOTE = 'A line in a file.';

/** For each of MCP's reference servers, a call and what it must give. */
export const PROBES = [
  { server: 'everything', tool: 'echo', args: { message: 'hello' }, gives: 'Echo: hello' },
  {
    server: 'filesystem',
    tool: 'read_text_file',
    args: { path: resolve('note.txt') },
    gives: NOTE,
  },
  { server: 'memory', tool: 'search_nodes', args: { query: 'none' }, gives: '"entities":[]' },
] as const;

/** The first so many of them, started by Node itself: `npx` would add its own time and memory. */
export function referenceServers(count: number): ServerSpec[] {
  writeFileSync('note.txt', NOTE);
  return PROBES.slice(0, count).map(({ server }) => ({
    name: server,
    command: process.execPath,
    args: [scriptOf(server), ...(server === 'filesystem' ? [process.cwd()] : [])],
  }));
}

export function scriptOf(server: string): string {
  const script = `@modelcontextprotocol/server-${server}/dist/index.js`;
  return createRequire(import.meta.url).resolve(script);
}
