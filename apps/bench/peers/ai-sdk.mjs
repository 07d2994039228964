import { createMCPClient } from '@ai-sdk/mcp';
import { Experimental_StdioMCPTransport as StdioTransport } from '@ai-sdk/mcp/mcp-stdio';

/** @type {import('../src/trial/contender.js').Open} */
export async function open({ servers, url, variant }) {
  const tuned = variant === 'tuned';
  const clients = await Promise.all(
    servers.map(({ command, args }) =>
      createMCPClient({
        transport: url ? { type: 'http', url } : new StdioTransport({ command, args }),
        ...(tuned && !url && { protocolVersionDiscovery: false }),
      }),
    ),
  );
  return {
    list: async () =>
      Object.assign({}, ...(await Promise.all(clients.map((client) => client.tools())))),
    async tool(server, name) {
      const client = clients[servers.findIndex((each) => each.name === server)];
      if (tuned) return (args) => client.callTool({ name, arguments: args });
      const tool = (await client.tools())[name];
      return (args) => tool.execute(args, { toolCallId: 'call', messages: [] });
    },
    close: () => Promise.all(clients.map((client) => client.close())),
  };
}
