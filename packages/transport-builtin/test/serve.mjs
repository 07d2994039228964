import { setTimeout } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { serveBuiltin } from '../dist/index.js';

function create({ env }) {
  const server = new McpServer({ name: 'where', version: '1.0.0' });
  server.registerTool('where', {}, async () => {
    await setTimeout(20);
    return { content: [{ type: 'text', text: `${process.pid} ${env.GREETING}` }] };
  });
  server.registerTool('hang', {}, async ({ signal }) => setTimeout(3_600_000, {}, { signal }));
  return server;
}

function flood() {
  const server = new McpServer({ name: 'flood', version: '1.0.0' });
  server.registerTool('flood', {}, async ({ sendNotification }) => {
    for (let progress = 0; progress < 3000; progress++) {
      const params = { progressToken: 1, progress, message: 'm'.repeat(10_000) };
      await sendNotification({ method: 'notifications/progress', params });
    }
    console.error('All is sent.');
    return { content: [] };
  });
  return server;
}

await serveBuiltin(process.argv[2], {
  servers: [
    { name: 'where', description: 'Where', create },
    { name: 'flood', description: 'Flood', create: flood },
  ],
});
