import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { MCPClient } from '@mastra/mcp';

const SAVED = 'definitions.json';

/** @type {import('../src/trial/contender.js').Open} */
export async function open({ servers, url, variant }) {
  const tuning = variant === undefined ? {} : { protocolVersion: 'legacy' };
  const client = new MCPClient({
    servers: Object.fromEntries(
      servers.map(({ name, command, args }) => [
        name,
        url ? { url: new URL(url) } : { command, args, ...tuning },
      ]),
    ),
  });
  async function listSaved() {
    if (!existsSync(SAVED))
      await writeFile(SAVED, JSON.stringify(await client.listToolDefinitions()));
    return client.toolsFromDefinitions({ definitions: JSON.parse(await readFile(SAVED, 'utf8')) });
  }
  const list = variant === 'saved' ? listSaved : () => client.listTools();
  return {
    list,
    async tool(server, name) {
      const tool = (await list())[`${server}_${name}`];
      return (args) => tool.execute(args);
    },
    close: () => client.disconnect(),
  };
}
