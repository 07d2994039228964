import { statSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { toolName } from '../servers/fixture.js';
import { publishedServer } from '../servers/published-servers.js';
import type { Call, Contender, ServerSpec } from './contender.js';
import type { Fleet } from './job.js';

const SPAWN_LOG = 'spawns';

/** The command lines of a fleet. The count of spawns starts here. */
export function serversOf(fleet: Fleet): ServerSpec[] {
  const { servers, tools, startMs = 0, blobBytes = 0, runner, offline } = fleet;
  if (runner) {
    const { server } = publishedServer(runner);
    return [offline ? { ...server, args: ['--offline', ...server.args] } : server];
  }
  const script = fileURLToPath(new URL('../servers/fixture-server.js', import.meta.url));
  writeFileSync(SPAWN_LOG, '');
  return Array.from({ length: servers }, (_, index) => ({
    name: `server${index}`,
    command: process.execPath,
    args: [script, resolve(SPAWN_LOG), ...[index, tools, startMs, blobBytes].map(String)],
  }));
}

/** How many server processes have started, by their own account. */
export function countSpawns(): number {
  return statSync(SPAWN_LOG).size;
}

/** A tool of the first server. */
export function toolOf(contender: Contender, tool: 'echo' | 'blob' | 'received'): Promise<Call> {
  return contender.tool('server0', toolName(0, tool));
}
