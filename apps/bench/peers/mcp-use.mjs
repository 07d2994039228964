import { MCPClient } from 'mcp-use/client';

/** @type {import('../src/trial/contender.js').Open} */
export async function open({ servers, url, variant }) {
  const client = new MCPClient({
    mcpServers: Object.fromEntries(
      servers.map(({ name, command, args }) => [name, url ? { url } : { command, args }]),
    ),
  });
  if (variant === 'tuned') await Promise.all(servers.map(({ name }) => client.createSession(name)));
  else await client.createAllSessions();
  const sessions = servers.map(({ name }) => client.getSession(name));
  return {
    list: async () => [].concat(...sessions.map((session) => session.tools)),
    async tool(server, name) {
      const session = client.getSession(server);
      return (args) => session.callTool(name, args);
    },
    close: () => client.closeAllSessions(),
  };
}
