import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';

const { LABEL = '', PLAYGROUND_DEMO_KEY, FAILURE_RATE = '0', LATENCY_MS = '0' } = process.env;
const server = new McpServer({ name: 'demo', version: '1.0.0' });

server.registerTool('whoami', { description: 'Describes the process that answers.' }, () => {
  const structuredContent = {
    label: LABEL,
    pid: process.pid,
    variables: Object.keys(process.env),
    keyHash:
      PLAYGROUND_DEMO_KEY &&
      createHash('sha256').update(PLAYGROUND_DEMO_KEY).digest('hex').slice(0, 8),
  };
  return {
    content: [{ type: 'text', text: JSON.stringify(structuredContent) }],
    structuredContent,
  };
});

server.registerTool('quote', { description: 'Takes a while, and sometimes fails.' }, async () => {
  await sleep(Number(LATENCY_MS) * (0.5 + Math.random()));
  if (Math.random() < Number(FAILURE_RATE)) throw new Error('No price could be worked out.');
  return { content: [{ type: 'text', text: `Quoted by ${LABEL}` }] };
});

await server.connect(new StdioServerTransport());
