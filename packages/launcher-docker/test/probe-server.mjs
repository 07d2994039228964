// An MCP server with no dependencies, whose one tool reads a variable, reads a file or eats memory.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

function probe({ variable, file }) {
  if (variable) return process.env[variable];
  if (file) return readFileSync(file, 'utf8');
  const hoard = [];
  for (;;) hoard.push(Buffer.alloc(2 ** 24, 1));
}

function answer({ method, params }) {
  if (method === 'initialize') {
    const serverInfo = { name: 'probe', version: '1' };
    return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  }
  if (method === 'tools/list')
    return { tools: [{ name: 'probe', inputSchema: { type: 'object' } }] };
  if (method !== 'tools/call') return undefined;
  try {
    return { content: [{ type: 'text', text: probe(params.arguments) }] };
  } catch (error) {
    return { isError: true, content: [{ type: 'text', text: error.message }] };
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const request = JSON.parse(line);
  if (request.id === undefined) continue;
  const result = answer(request);
  const outcome = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id: request.id, ...outcome }));
}
