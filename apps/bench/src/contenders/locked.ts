import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { createToolyard } from 'toolyard';
import { publishedServer } from '../servers/published-servers.js';
import { CONFIG } from '../trial/command-line.js';
import type { Open } from '../trial/contender.js';
import { managerContender, stdioEntries } from '../trial/manager-contender.js';

/** Toolyard on a server from a registry: `locked`, also `sandboxed`, or with neither as configured. */
export const open: Open = async ({ variant, fleet: { runner = 'npx' } }) => {
  const { server, sandbox } = publishedServer(runner);
  const entry = {
    ...stdioEntries([server])[server.name],
    // The home is shared, and an entry that no trial has had before has no saved list.
    envs: { TRIAL: process.cwd() },
    ...(variant === 'sandboxed' && { sandbox }),
  };
  const config = { extensions: { [server.name]: entry } };
  const file = join(homedir(), CONFIG);
  if (variant) writeFileSync(file, JSON.stringify({ ...config, lock: { required: true } }));
  // The untimed first start installs the server, which may take more than the default 10 s.
  const manager = await createToolyard({ config: variant ? file : config, listWaitMs: 150_000 });
  return {
    ...managerContender(manager),
    async list() {
      const tools = await manager.listTools();
      const [{ state, error } = {}] = manager.status();
      if (state !== 'ready') throw new Error(`Its server is ${state}. ${error?.message ?? ''}`);
      return tools;
    },
  };
};
