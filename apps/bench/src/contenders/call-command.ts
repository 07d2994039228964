import { referenceServers } from '../servers/reference-servers.js';
import { commandArgs, runNode, startDaemon, writeConfig } from '../trial/command-line.js';
import type { Open } from '../trial/contender.js';

/** A new `toolyard call` for each call. With the variant `daemon`, one runs for its config. */
export const open: Open = async ({ variant, fleet }) => {
  await writeConfig(referenceServers(fleet.servers));
  const daemon = variant === 'daemon' ? await startDaemon() : undefined;
  return {
    list: async () => JSON.parse(await runNode(commandArgs('list', '--json'))).tools,
    tool: async (server, name) => (args) => {
      const pairs = Object.entries(args).map(([key, value]) => `${key}=${value}`);
      return runNode(commandArgs('call', `${server}__${name}`, ...pairs));
    },
    async starts() {
      const { lines } = JSON.parse(await runNode(commandArgs('logs', '--json', '--lines', '1000')));
      return lines.filter(({ state }: { state?: string }) => state === 'ready').length;
    },
    close: async () => daemon?.stop(),
  };
};
