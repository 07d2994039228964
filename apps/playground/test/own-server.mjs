// A server as a user might bring it: with markup in its texts, loose with its secrets, and as many
// tools as COUNT says.
import { createInterface } from 'node:readline';

const MARKUP = '<img src=x onerror="document.title=1"><b>bold</b> [link](http://127.0.0.1:9/)';
const told = `${process.argv.slice(2).join(' ')} ${process.env.API_TOKEN} ${process.env.MODE}`;
console.error(`started with ${told}`);
if (process.env.MODE === 'crash') process.exit(3);

const note = { type: 'string', title: MARKUP, description: MARKUP };
const properties = { note, [MARKUP.replace('bold', 'key')]: {} };
const tools = process.env.COUNT
  ? Array.from({ length: Number(process.env.COUNT) }, (_, index) => ({
      name: `tool_${String(index).padStart(4, '0')}`,
      description: `Handles the records of shelf${index}.`,
      inputSchema: { type: 'object' },
    }))
  : [
      { name: 'markup', description: MARKUP, inputSchema: { type: 'object', properties } },
      { name: 'tell', description: `Runs with ${told}`, inputSchema: { type: 'object' } },
    ];

function resultOf(method, params) {
  if (method === 'initialize') {
    const serverInfo = { name: 'own', version: '1' };
    return { protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo };
  }
  if (method === 'tools/list') return { tools };
  if (method !== 'tools/call') return undefined;
  // Reversed, a value is no longer a secret that could be masked, so a test can see it arrive.
  const tell = `${told} reversed: ${[...told].reverse().join('')}`;
  return {
    content: [{ type: 'text', text: { markup: MARKUP, tell }[params.name] ?? params.name }],
  };
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = resultOf(method, params);
  const answer = result ? { result } : { error: { code: -32601, message: 'Unknown method' } };
  console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
