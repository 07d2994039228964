// A server whose tools, resources and prompts are named after its process, so no two instances agree.
// Every caller starts one, so it loads no SDK.
import { createInterface } from 'node:readline';

const desk = `desk${process.pid}`;
const uri = `desk://${desk}`;
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const say = (text) => ({ content: [{ type: 'text', text }] });
const tools = ['which', 'sign', 'ask', `only_${desk}`].map((name) => ({
  name,
  inputSchema: { type: 'object' },
}));
const results = {
  'tools/list': { tools },
  'tools/call': say(desk),
  'resources/list': { resources: [{ name: `paper_${desk}`, uri }] },
  'resources/templates/list': { resourceTemplates: [] },
  'resources/read': { contents: [{ uri, text: `The paper of ${desk}` }] },
  'prompts/list': { prompts: [{ name: `letter_${desk}` }] },
  'prompts/get': {
    messages: [{ role: 'user', content: { type: 'text', text: `The letter of ${desk}` } }],
  },
};

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  if (id === undefined) continue;
  if (method === 'initialize') {
    const capabilities = { tools: {}, resources: {}, prompts: {} };
    const serverInfo = { name: 'desk', version: '1' };
    send({ id, result: { protocolVersion: params.protocolVersion, capabilities, serverInfo } });
  } else if (params?.name === 'ask') {
    // The question has the id of its call, and so has the answer.
    const requestedSchema = { type: 'object', properties: {} };
    send({ id, method: 'elicitation/create', params: { message: 'Go on?', requestedSchema } });
  } else if (result) send({ id, result: say(result.action) });
  else if (results[method]) send({ id, result: results[method] });
  else send({ id, error: { code: -32601, message: 'Unknown method' } });
}
