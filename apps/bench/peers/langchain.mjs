import { MCPAdapter } from '@langchain/mcp-adapters';

/** @type {import('../src/trial/contender.js').Open} */
export async function open({ servers, url, variant }) {
  const tuning = variant === 'tuned' ? { mode: 'legacy' } : {};
  const adapter = new MCPAdapter({
    servers: Object.fromEntries(
      servers.map(({ name, command, args }) => [
        name,
        url ? { url } : { command, args, ...tuning },
      ]),
    ),
  });
  return {
    list: () => adapter.listTools(),
    async tool(_server, name) {
      const tool = (await adapter.listTools()).find((listed) => listed.name.endsWith(name));
      return (args) => tool.invoke(args);
    },
    close: () => adapter.close(),
  };
}
