// A small MCP server. It appends its process id to the file that STARTS names.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

if (process.env.STARTS) appendFileSync(process.env.STARTS, `${process.pid}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const object = (properties, required = []) => ({ type: 'object', properties, required });
const structured = (value) => ({
  content: [{ type: 'text', text: JSON.stringify(value) }],
  structuredContent: value,
});

const tools = [
  {
    name: 'mirror',
    description: process.env.DESCRIPTION ?? 'Gives back its \u001b[31marguments.',
    inputSchema: object({
      count: { type: 'integer' },
      zip: { type: 'string' },
      on: { type: 'boolean' },
      tags: { type: 'array', items: { type: 'number' } },
    }),
  },
  {
    name: 'variable',
    description: 'Reads an environment variable.',
    inputSchema: object({ name: { type: 'string' } }),
  },
  { name: 'fail', inputSchema: object({}) },
  { name: 'wait', inputSchema: object({ ms: { type: 'number' } }) },
  {
    name: 'find_city',
    inputSchema: object({ code: { type: 'integer' } }, ['code']),
    outputSchema: object({ city: { type: 'string' } }, ['city']),
    annotations: { readOnlyHint: true },
  },
  {
    name: 'weather',
    description: 'The forecast for a city.',
    inputSchema: object({ city: { type: 'string' } }, ['city']),
  },
];

const calls = {
  mirror: structured,
  variable: ({ name }) => structured({ value: process.env[name] ?? null }),
  fail: () => ({ content: [{ type: 'text', text: 'it broke' }], isError: true }),
  async wait({ ms }, progressToken) {
    send({ method: 'notifications/progress', params: { progressToken, progress: 1, total: 2 } });
    await new Promise((resolve) => setTimeout(resolve, ms));
    return structured({ waited: ms });
  },
  find_city: ({ code }) => structured({ city: `city ${code}` }),
  weather: ({ city }) => structured({ forecast: `sun in ${city}` }),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  if (method === 'initialize') {
    send({
      id,
      result: {
        protocolVersion: '2025-11-25',
        capabilities: { tools: {} },
        serverInfo: { name: 'test', version: '1' },
      },
    });
  } else if (method === 'tools/list') send({ id, result: { tools } });
  else if (method === 'tools/call')
    send({ id, result: await calls[params.name](params.arguments, params._meta?.progressToken) });
  else send({ id, error: { code: -32601, message: 'Method not found' } });
});
