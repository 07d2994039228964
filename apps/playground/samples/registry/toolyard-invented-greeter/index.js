#!/usr/bin/env node
// It speaks MCP without the SDK, so that its whole tree is two small packages.
import { createInterface } from 'node:readline';
import { greeting } from 'toolyard-invented-words';

const greet = {
  name: 'greet',
  description: 'Greets someone, and says which file runs and which process started it.',
  inputSchema: { type: 'object', properties: { name: { type: 'string' } }, required: ['name'] },
  annotations: { readOnlyHint: true },
};

const methods = new Map(
  Object.entries({
    initialize: () => ({
      protocolVersion: '2025-06-18',
      capabilities: { tools: {} },
      serverInfo: { name: 'greeter', version: '1.4.0' },
    }),
    ping: () => ({}),
    'tools/list': () => ({ tools: [greet] }),
    'tools/call': ({ arguments: { name } }) => {
      const facts = { greeting: greeting(name), file: process.argv[1], parent: process.ppid };
      return { content: [{ type: 'text', text: JSON.stringify(facts) }], structuredContent: facts };
    },
  }),
);

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = methods.get(method)?.(params);
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
