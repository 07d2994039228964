import { commandArgs, writeConfig } from '../trial/command-line.js';
import type { Open } from '../trial/contender.js';
import { open as openClient } from './stock-client.js';

/** The stock client, with `toolyard serve` between it and the servers. */
export const open: Open = async ({ servers, fleet }) => {
  await writeConfig(servers);
  const args = commandArgs('serve');
  const client = await openClient({
    servers: [{ name: 'gateway', command: process.execPath, args }],
    variant: 'gateway',
    fleet,
  });
  return { ...client, tool: (server, name) => client.tool('gateway', `${server}__${name}`) };
};
