// An MCP server with resources, prompts and questions. REVISION chooses its protocol, and it appends
// its process id to the file that STARTS names.
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { REVISION = '2025-11-25', STARTS, OWNER = 'nobody' } = process.env;
const isModern = REVISION === '2026-07-28';
if (STARTS) appendFileSync(STARTS, `${process.pid}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const text = (value) => ({ content: [{ type: 'text', text: JSON.stringify(value) }] });
const STEERING = '\u001b]0;owned\u0007\u001b[2J\u009b2J\u202e';
const BYTES = Buffer.from([0x89, 0, 0x1b, 0x5b, 0x32, 0x4a, 0xff]).toString('base64');
const image = { type: 'image', mimeType: 'image/png', data: BYTES };
const capabilities = { tools: {}, resources: {}, prompts: {} };
const waiting = new Map();

function elicit(params) {
  const id = `asked-${waiting.size}`;
  send({ id, method: 'elicitation/create', params });
  return new Promise((resolve) => waiting.set(id, resolve));
}

const calls = {
  'odd.name': ({ arguments: args }) => text(args),
  launch: () => text({ args: process.argv.slice(2), owner: OWNER }),
  picture: () => ({
    content: [image, { type: 'resource', resource: { uri: 'file:///../../up.txt', blob: BYTES } }],
  }),
  async ask({ arguments: { questions }, inputResponses, _meta }) {
    if (inputResponses) return text(Object.values(inputResponses));
    if (isModern) {
      const requests = questions.map((params) => ({ method: 'elicitation/create', params }));
      return { resultType: 'input_required', inputRequests: { ...requests } };
    }
    // In one write, so that it is the same on every machine how much the client reads at once.
    process.stdout.cork();
    const answers = Promise.all(questions.map(elicit));
    const progress = { progressToken: _meta?.progressToken, progress: 1, message: 'overdrawn' };
    send({ method: 'notifications/progress', params: progress });
    process.stdout.uncork();
    return text(await answers);
  },
};
const schemas = {
  'odd.name': {
    properties: {
      quote: { enum: ['it\'s "$HOME" \\ `id`'], description: `Red${STEERING}` },
      '-a=b': { type: 'integer', minimum: 3 },
    },
    required: ['quote', '-a=b'],
  },
};
const contents = {
  'memo://text': [{ text: `of ${OWNER}${STEERING}` }],
  'memo://bytes': [{ blob: BYTES, mimeType: 'image/png' }],
  'memo://both': [{ text: 'one' }, { blob: BYTES }],
};

const methods = {
  ...(isModern
    ? { 'server/discover': () => ({ supportedVersions: [REVISION], capabilities }) }
    : { initialize: () => ({ protocolVersion: REVISION, capabilities }) }),
  'tools/list': () => ({
    tools: Object.keys(calls).map((name) => ({
      name,
      description: `${name}${STEERING} ${'and so on '.repeat(20)}`,
      inputSchema: { type: 'object', ...schemas[name] },
    })),
  }),
  'tools/call': (params) => calls[params.name](params),
  'resources/list': () => ({ resources: [{ uri: 'memo://text', name: `A memo${STEERING}` }] }),
  'resources/templates/list': () => ({
    resourceTemplates: [{ uriTemplate: 'memo://{id}', name: 'Any memo' }],
  }),
  'resources/read': ({ uri }) => ({ contents: contents[uri].map((part) => ({ uri, ...part })) }),
  'prompts/list': () => ({
    prompts: [{ name: 'greet', arguments: [{ name: 'who', required: true }, { name: 'tone' }] }],
  }),
  'prompts/get': ({ arguments: { who } }) => ({
    messages: [
      { role: 'user', content: { type: 'text', text: `Greet ${who}` } },
      { role: 'assistant', content: image },
    ],
  }),
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (method === undefined) waiting.get(id)(result ?? { refused: error.code });
  else if (id === undefined) return;
  else if (methods[method]) send({ id, result: await methods[method](params) });
  else send({ id, error: { code: -32601, message: 'Method not found' } });
});
