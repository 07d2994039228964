import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import type { Open } from '../trial/contender.js';

/** One client of the MCP SDK for each server. Tuned, it takes messages of up to 128 MiB. */
export const open: Open = async ({ servers, url, variant }) => {
  const tuning = variant === 'tuned' ? { maxBufferSize: 128 * 1024 * 1024 } : {};
  const clients = await Promise.all(
    servers.map(async ({ name, command, args }) => {
      const client = new Client(
        { name: 'bench', version: '1.0.0' },
        url ? { versionNegotiation: { mode: 'auto' } } : undefined,
      );
      // The client passes on few variables, and a gateway needs its scratch home.
      const env = variant === 'gateway' ? { env: inherited() } : {};
      await client.connect(
        url
          ? new StreamableHTTPClientTransport(new URL(url))
          : new StdioClientTransport({ command, args, ...tuning, ...env }),
      );
      return { name, client };
    }),
  );
  return {
    async list() {
      const lists = await Promise.all(clients.map(({ client }) => client.listTools()));
      return lists.flatMap(({ tools }) => tools);
    },
    async tool(server, name) {
      const client = clients.find((each) => each.name === server)?.client;
      if (!client) throw new Error(`There is no server "${server}".`);
      return (args) => client.callTool({ name, arguments: args });
    },
    close: () => Promise.all(clients.map(({ client }) => client.close())),
  };
};

function inherited(): Record<string, string> {
  return Object.fromEntries(Object.entries(process.env).map(([name, value = '']) => [name, value]));
}
