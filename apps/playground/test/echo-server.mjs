// Offers the tools of the JSON file that it is given, and answers each with the very line that it got.
// Three names are special: `say` returns its text, `report` has digits to lose, and `ask` elicits.
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const tools = readFileSync(process.argv[2], 'utf8');
const prompt = { name: 'letter', arguments: [{ name: 'body', required: true }, { name: 'note' }] };
const REPORT = '{"content":[],"structuredContent":{"total":10.50,"id":8123456789012345677}}';

const reply = (id, result) =>
  console.log(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},"result":${result}}`);
const said = (text) => JSON.stringify({ content: [{ type: 'text', text }] });

function resultOf({ method, params }, line) {
  if (method === 'initialize') {
    const serverInfo = { name: 'echo', version: '1' };
    const capabilities = { tools: {}, prompts: {} };
    return JSON.stringify({ protocolVersion: params.protocolVersion, capabilities, serverInfo });
  }
  if (method === 'tools/list') return `{"tools":${tools}}`;
  if (method === 'prompts/list') return JSON.stringify({ prompts: [prompt] });
  const text = `got ${line}`;
  if (method === 'prompts/get')
    return JSON.stringify({ messages: [{ role: 'user', content: { type: 'text', text } }] });
  if (method !== 'tools/call') return undefined;
  if (params.name === 'report') return REPORT;
  return said(params.name === 'say' ? params.arguments.text : text);
}

let asking;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  const { id, method, params } = message;
  const send = (rest) => console.log(JSON.stringify({ jsonrpc: '2.0', id, ...rest }));
  if (id === undefined) continue;
  if (!method) reply(asking, said(`got ${line}`));
  else if (params?.name === 'ask') {
    asking = id;
    const question = { message: 'Go on?', requestedSchema: JSON.parse(params.arguments.schema) };
    send({ method: 'elicitation/create', params: question });
  } else {
    const result = resultOf(message, line);
    if (result) reply(id, result);
    else send({ error: { code: -32601, message: 'Unknown method' } });
  }
}
