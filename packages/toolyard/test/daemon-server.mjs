// An MCP server with state, which asks its client questions. It appends its process id to STARTS.
import { once } from 'node:events';
import { appendFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const { STARTS } = process.env;
appendFileSync(STARTS, `${process.pid}\n`);
const send = (message) => console.log(JSON.stringify({ jsonrpc: '2.0', ...message }));
const notify = (method, params) => send({ method: `notifications/${method}`, params });
const note = (event) => appendFileSync(`${STARTS}.events`, `${event}\n`);

const answers = new Map();
const ask = (method, params) =>
  new Promise((resolve) => {
    const id = `question ${answers.size}`;
    answers.set(id, resolve);
    send({ id, method, params });
  });

let count = 0;
let declared = {};
let roots;
const subscribed = new Set();

const tools = {
  count: () => ++count,
  variable: ({ name }) => process.env[name] ?? null,
  where: async () => ({
    folder: process.cwd(),
    roots: (await roots)?.roots?.map(({ uri }) => uri),
  }),
  ask: ({ message }) =>
    ask('elicitation/create', {
      message,
      requestedSchema: { type: 'object', properties: { word: { type: 'string' } } },
    }),
  report({ text }, progressToken) {
    notify('progress', { progressToken, progress: 1, message: text });
    notify('message', { level: 'info', data: text });
    return text;
  },
  touch() {
    for (const uri of subscribed) notify('resources/updated', { uri });
    return subscribed.size;
  },
  mark({ word }) {
    note(word);
    return word;
  },
  large: ({ bytes }) => 'x'.repeat(bytes),
  hang(_, progressToken) {
    note('hang');
    notify('progress', { progressToken, progress: 1 });
    return new Promise(() => {});
  },
};

const methods = {
  initialize({ capabilities }) {
    declared = capabilities;
    return {
      protocolVersion: '2025-11-25',
      capabilities: { tools: {}, logging: {}, resources: { subscribe: true } },
      serverInfo: { name: 'stateful', version: '1' },
    };
  },
  'tools/list': () => ({
    tools: Object.keys(tools).map((name) => ({
      name,
      description: process.env.DESCRIPTION,
      inputSchema: { type: 'object' },
    })),
  }),
  async 'tools/call'({ name, arguments: args, _meta }) {
    const value = await tools[name](args, _meta?.progressToken);
    return { content: [{ type: 'text', text: JSON.stringify(value) }] };
  },
  'logging/setLevel': () => ({}),
  'resources/list': () => ({
    resources: process.env.NO_PAGE ? [] : [{ name: 'page', uri: 'note://page' }],
  }),
  'resources/templates/list': () => ({ resourceTemplates: [] }),
  'resources/subscribe': ({ uri }) => subscribed.add(uri) && {},
  'resources/unsubscribe': ({ uri }) => subscribed.delete(uri) && {},
};

if (process.env.LINGERS) {
  const asked = [once(process.stdin, 'end'), once(process, 'SIGTERM')];
  void Promise.race(asked).then(() => {
    note('stopping');
    setTimeout(() => process.exit(), 500);
  });
}

createInterface({ input: process.stdin }).on('line', async (line) => {
  const { id, method, params, result, error } = JSON.parse(line);
  if (method === undefined) answers.get(id)(result ?? error);
  else if (/initialized|roots\/list_changed/.test(method) && declared.roots)
    roots = ask('roots/list', {});
  else if (method === 'notifications/cancelled') note('cancelled');
  else if (id === undefined) return;
  else if (methods[method]) send({ id, result: await methods[method](params) });
  else send({ id, error: { code: -32601, message: 'Method not found' } });
});
