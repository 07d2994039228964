// A server with no SDK that says what it is told to. The tool `set` takes `answers`, which maps a method
// to the text of a response's `"result":…` or `"error":…`. Any other tool answers with its argument
// `answer`, after sending its `notices`. The server's own argument is its era.
import { createInterface } from 'node:readline';

const isModern = process.argv[2] === 'modern';
const capabilities = { tools: { listChanged: true }, resources: {}, prompts: {}, completions: {} };
const serverInfo = { name: 'sloppy', version: '1' };
const result = (value) => `"result":${JSON.stringify(value)}`;
const greeting = isModern
  ? { 'server/discover': result({ supportedVersions: ['2026-07-28'], capabilities, serverInfo }) }
  : { initialize: result({ protocolVersion: '2025-11-25', capabilities, serverInfo }) };
let tools = [];
let answers = {};

const notify = (method, params) => console.log(JSON.stringify({ jsonrpc: '2.0', method, params }));

function answer(method, params) {
  if (method === 'tools/list') {
    const own = ['set', 'say'].map((name) => ({ name, inputSchema: { type: 'object' } }));
    return result({ tools: [...own, ...tools] });
  }
  if (method !== 'tools/call')
    return greeting[method] ?? answers[method] ?? '"error":{"code":-32601,"message":"Unknown."}';
  const { arguments: args, _meta } = params;
  if (params.name === 'set') {
    ({ tools = [], answers = {} } = args);
    for (const list of ['tools', 'resources', 'prompts'])
      notify(`notifications/${list}/list_changed`);
    return result({ content: [] });
  }
  for (const notice of args.notices ?? [])
    notify(notice.method, { progressToken: _meta.progressToken, ...notice.params });
  return args.answer;
}

for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id !== undefined)
    console.log(`{"jsonrpc":"2.0","id":${JSON.stringify(id)},${answer(method, params)}}`);
}
