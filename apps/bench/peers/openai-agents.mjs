import {
  connectMcpServers,
  getAllMcpTools,
  MCPServerStdio,
  MCPServerStreamableHttp,
} from '@openai/agents';

/** @type {import('../src/trial/contender.js').Open} */
export async function open({ servers, url, variant }) {
  const tuned = variant === 'tuned';
  const connected = await connectMcpServers(
    servers.map((server) =>
      url
        ? new MCPServerStreamableHttp({ name: server.name, url })
        : new MCPServerStdio({ ...server, cacheToolsList: tuned }),
    ),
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
