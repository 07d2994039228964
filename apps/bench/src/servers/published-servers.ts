import { homedir } from 'node:os';
import { join } from 'node:path';
import type { ServerSpec } from '../trial/contender.js';
import type { Runner } from '../trial/job.js';

export const NOTE = 'A line in a file.';

/** The file that the filesystem server is asked to read. */
export function noteIn(home: string): string {
  return join(home, 'files', 'note.txt');
}

/** A real server as people configure it, with a call and what that must give. */
export function publishedServer(runner: Runner, home = homedir()) {
  const files = join(noteIn(home), '..');
  const { args, ...rest } = {
    npx: {
      args: ['-y', '@modelcontextprotocol/server-filesystem@2026.8.31', files],
      sandbox: { read: [files] },
      probe: { tool: 'read_text_file', args: { path: noteIn(home) }, gives: NOTE },
    },
    uvx: {
      args: ['mcp-server-time@2026.10.19', '--local-timezone', 'UTC'],
      sandbox: true,
      probe: { tool: 'get_current_time', args: { timezone: 'Asia/Tokyo' }, gives: '+09:00' },
    },
  }[runner];
  const server: ServerSpec = { name: 'real', command: runner, args };
  return { server, ...rest };
}
