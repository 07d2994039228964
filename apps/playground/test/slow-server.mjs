// A server whose calls and reads wait until `release` is called, and which can flood, fail and crash.
import { createInterface } from 'node:readline';

const TRACEBACK =
  'Traceback (most recent call last):\n    total = 1 / 0\n            ~~^~~\nZeroDivisionError';
const properties = { word: { type: 'string' } };
const greeting = { name: 'greeting', arguments: [{ name: 'word' }] };
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const said = (text) => ({ content: [{ type: 'text', text }] });
const waiting = [];
const released = () => new Promise((resolve) => waiting.push(resolve));
let heard = 0;

const tools = {
  async wait({ word }, progressToken) {
    const progress = word === 'nothing' ? 0 : 1;
    send({ method: 'notifications/progress', params: { progressToken, progress, total: 4 } });
    await released();
    return said(`Waited for ${word}`);
  },
  release() {
    for (const resolve of waiting.splice(0)) resolve();
    return said('Released');
  },
  echo: ({ word }) => said(`Call ${++heard} said ${word}`),
  flood() {
    for (let line = 0; line < 3000; line++)
      send({ method: 'notifications/message', params: { level: 'info', data: `line ${line}` } });
    return said('Flooded');
  },
  fail() {
    throw new Error(TRACEBACK);
  },
  forget() {
    greeting.arguments = [];
    return said('Forgotten');
  },
  crash: () => process.exit(7),
  // From now on `echo` takes no word, which changes a plan that gave it one.
  change() {
    delete properties.word;
    send({ method: 'notifications/tools/list_changed' });
    return said('Changed');
  },
};

const methods = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: { listChanged: true }, resources: {}, prompts: {}, logging: {} },
    serverInfo: { name: 'slow', version: '1' },
  }),
  'tools/list': () => ({
    tools: Object.keys(tools).map((name) => ({
      name,
      inputSchema: { type: 'object', properties },
    })),
  }),
  'tools/call': (call) => tools[call.name](call.arguments ?? {}, call._meta?.progressToken),
  'resources/list': () => ({ resources: [{ name: 'ledger', uri: 'slow://ledger' }] }),
  'resources/templates/list': () => ({ resourceTemplates: [] }),
  'resources/read': ({ uri }) => released().then(() => ({ contents: [{ uri, text: 'Balanced' }] })),
  'prompts/list': () => ({
    prompts: [greeting],
  }),
  'prompts/get': async ({ arguments: given }) => {
    await released();
    const text = `Greeted with ${JSON.stringify(given ?? {})}`;
    return { messages: [{ role: 'user', content: { type: 'text', text } }] };
  },
};

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) return;
  try {
    send({ id, result: (await methods[method]?.(params)) ?? {} });
  } catch ({ message }) {
    send({ id, error: { code: -32603, message } });
  }
});
