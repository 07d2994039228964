// An MCP server that never takes a number for a number: it cuts text out and pastes text in.
// Its argument is `stdio`, or `http`, where it prints its URL and answers `/sse` with events.
import { createServer } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';

const ID = '8123456789012345677';
const schema = `{"type":"object","properties":{"v":{},"id":{"type":"integer","maximum":9223372036854775807},"ids":{"type":"array","uniqueItems":true,"items":{"type":"integer"}}}}`;
const tools = [
  `{"name":"echo","inputSchema":${schema},"_meta":{"owner":${ID}}}`,
  `{"name":"newest","inputSchema":{"type":"object"},"outputSchema":{"type":"object","properties":{"crate":{"type":"integer"}},"required":["crate"]}}`,
  `{"name":"discard","inputSchema":{"type":"object","properties":{"crate":{"type":"integer"}},"required":["crate"]}}`,
  '{"name":"bare","inputSchema":{"type":"object"}}',
  '{"name":"fail","inputSchema":{"type":"object"}}',
  '{"name":"dense","inputSchema":{"type":"object"}}',
];
const RESULTS = {
  initialize: `{"protocolVersion":"2025-06-18","capabilities":{"tools":{},"resources":{},"prompts":{}},"serverInfo":{"name":"digits","version":"1"}}`,
  'tools/list': `{"tools":[${tools.join()}]}`,
  'resources/list': `{"resources":[{"uri":"x://a","name":"a","size":${ID}}]}`,
  'resources/read': `{"contents":[{"uri":"x://a","text":"a","_meta":{"row":${ID}}}]}`,
  'prompts/list': '{"prompts":[{"name":"p"}]}',
  'prompts/get': `{"messages":[],"_meta":{"row":${ID}}}`,
  newest: `{"content":[],"structuredContent":{"crate":${ID},"other":1}}`,
  bare: `{"content":[],"structuredContent":${ID}}`,
  dense: `{"content":[],"structuredContent":{"v":[${'[1.0],'.repeat(110_000)}[${ID}]]}}`,
};

function answers(line) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return [];
  const answer = (member) => `{"jsonrpc":"2.0","id":${JSON.stringify(id)},${member}}`;
  const known = RESULTS[method] ?? RESULTS[params?.name];
  if (known) return [answer(`"result":${known}`)];
  if (method !== 'tools/call')
    return [answer(`"error":{"code":-32601,"message":"No such method."}`)];
  if (params.name === 'fail')
    return [answer(`"error":{"code":-32042,"message":"Visit.","data":{"row":${ID}}}`)];
  const [, args] = /"arguments":(.*),"_meta":/.exec(line);
  const content = JSON.stringify([{ type: 'text', text: `got ${args}` }]);
  const progress = { progressToken: params._meta.progressToken, progress: 1 };
  return [
    JSON.stringify({ jsonrpc: '2.0', method: 'notifications/progress', params: progress }),
    answer(`"result":{"content":${content},"structuredContent":${args}}`),
  ];
}

if (process.argv[2] === 'stdio') {
  createInterface({ input: process.stdin }).on('line', (line) => {
    for (const answer of answers(line)) console.log(answer);
  });
} else {
  const server = createServer(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const all = answers(await text(request));
    if (all.length === 0) return response.writeHead(202).end();
    const streams = request.url === '/sse';
    response.writeHead(200, { 'content-type': streams ? 'text/event-stream' : 'application/json' });
    response.end(streams ? all.map((answer) => `data: ${answer}\n\n`).join('') : all.at(-1));
  });
  server.listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));
}
