// An MCP server whose tools fail as often as they are asked to. Each run of a tool is one line of
// the journal, which outlives a crash.
import { appendFileSync, readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const journal = process.argv[2];
const inputSchema = { type: 'object', properties: { fails: { type: 'integer' } } };
const tools = [
  { name: 'read', inputSchema, annotations: { readOnlyHint: true } },
  { name: 'put', inputSchema, annotations: { idempotentHint: true } },
  { name: 'charge', inputSchema, _meta: { 'toolyard/retryable': ['BUSY', 'BAD_CARD'] } },
];

function callTool({ name, arguments: { fails = 0, how = 'crash', error } = {} }) {
  appendFileSync(journal, `${name}\n`);
  const runs = readFileSync(journal, 'utf8').trim().split('\n').length;
  if (runs > fails) return { content: [{ type: 'text', text: `run ${runs}` }] };
  if (error) return { content: [], isError: true, _meta: { 'toolyard/error': error } };
  if (how === 'crash') process.exit(1);
}

createInterface({ input: process.stdin }).on('line', (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  const send = (body) => console.log(JSON.stringify({ jsonrpc: '2.0', id, ...body }));
  if (method === 'initialize') {
    const serverInfo = { name: 'flaky', version: '1.0.0' };
    send({ result: { protocolVersion: '2025-11-25', capabilities: { tools: {} }, serverInfo } });
  } else if (method === 'tools/list') {
    send({ result: { tools } });
  } else if (method === 'tools/call') {
    const result = callTool(params);
    if (result) send({ result });
  } else {
    send({ error: { code: -32601, message: 'Method not found' } });
  }
});
