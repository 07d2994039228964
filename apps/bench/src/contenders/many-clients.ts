import { referenceServers } from '../servers/reference-servers.js';
import { commandArgs, startDaemon, writeConfig } from '../trial/command-line.js';
import type { Open } from '../trial/contender.js';
import { open as openClient } from './stock-client.js';

/**
 * Stock clients that each start `toolyard serve`, and all make every call. With the variant `daemon`,
 * one runs for their config, and they attach to it.
 */
export const open: Open = async ({ variant, fleet }) => {
  await writeConfig(referenceServers(fleet.servers));
  const daemon = variant === 'daemon' ? await startDaemon() : undefined;
  const names = Array.from({ length: fleet.clients ?? 1 }, (_, index) => `client${index}`);
  const args = commandArgs('serve');
  const clients = await openClient({
    servers: names.map((name) => ({ name, command: process.execPath, args })),
    variant: 'gateway',
    fleet,
  });
  return {
    list: clients.list,
    async tool(server, name) {
      const calls = await Promise.all(names.map((one) => clients.tool(one, `${server}__${name}`)));
      return (args) => Promise.all(calls.map((call) => call(args)));
    },
    detached: daemon && [daemon.pid],
    async close() {
      await clients.close();
      await daemon?.stop();
    },
  };
};
