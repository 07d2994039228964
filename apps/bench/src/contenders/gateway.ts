import { writeFile } from 'node:fs/promises';
import { fileURLToPath } from 'node:url';
import type { Open } from '../trial/contender.js';
import { stdioEntries } from '../trial/manager-contender.js';
import { open as openClient } from './stock-client.js';

/** The stock client, with `toolyard serve` between it and the servers. */
export const open: Open = async ({ servers, fleet }) => {
  await writeFile('toolyard.json', JSON.stringify({ extensions: stdioEntries(servers) }));
  const cli = fileURLToPath(new URL('../bin/toolyard.js', import.meta.resolve('toolyard')));
  const args = [cli, 'serve', '--config', 'toolyard.json'];
  const client = await openClient({
    servers: [{ name: 'gateway', command: process.execPath, args }],
    variant: 'gateway',
    fleet,
  });
  return { ...client, tool: (server, name) => client.tool('gateway', `${server}__${name}`) };
};
