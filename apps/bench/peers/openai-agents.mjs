import { connectMcpServers, getAllMcpTools, MCPServerStdio } from '@openai/agents';

/** @type {import('../src/trial/contender.js').Open} */
export async function open({ servers, variant }) {
  const tuned = variant === 'tuned';
  const connected = await connectMcpServers(
    servers.map((server) => new MCPServerStdio({ ...server, cacheToolsList: tuned })),
    { connectInParallel: tuned },
  );
  return {
    list: () => getAllMcpTools(connected.active),
    async tool(server, name) {
      const found = connected.active.find((each) => each.name === server);
      return (args) => found.callTool(name, args);
    },
    close: () => connected.close(),
  };
}
