// Uses each part for the first time while only so many files can be opened, and again afterwards.
import { closeSync, openSync, writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { PassThrough } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { serveStdio } from '@toolyard/gateway';
import { checkPlugin } from '@toolyard/plugins';
import { createToolyard } from '../dist/index.js';

const server = fileURLToPath(new URL('./server.mjs', import.meta.url));
const config = { extensions: { a: { type: 'stdio', cmd: process.execPath, args: [server] } } };
const toolyard = await createToolyard({ config, onUnheardWarning() {} });
await toolyard.ready();
writeFileSync('plugin.yaml', 'name: a.b\nversion: 1.0.0\ndescription: B.\nrun: { command: [b] }');

const [input, output] = [new PassThrough(), new PassThrough()];
const serving = serveStdio(toolyard, { input, output });
const lines = createInterface({ input: output })[Symbol.asyncIterator]();
let lastId = 0;
async function ask(method, params) {
  const id = ++lastId;
  input.write(`${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`);
  for (;;) {
    const answer = JSON.parse((await lines.next()).value);
    if (answer.id === id) return answer.result ?? Promise.reject(new Error(answer.error.message));
  }
}
const clientInfo = { name: 'test', version: '1' };
await ask('initialize', { protocolVersion: '2025-11-25', capabilities: {}, clientInfo });

const add = (entry) => () => toolyard.addExtension(entry);
const uses = {
  validation: () => toolyard.callTool('a__mirror', { count: 'many' }),
  gateway: async () => (await ask('tools/list')).tools.filter((tool) => tool.outputSchema).length,
  async plugin() {
    const { problems, manifest } = await checkPlugin('.');
    return problems[0]?.message ?? manifest.name;
  },
  platform: add({ type: 'platform', name: 'todo' }),
  builtin: add({ type: 'builtin', name: 'memory' }),
  http: add({ type: 'streamable_http', name: 'h', uri: 'http://127.0.0.1:9', lazy: true }),
  section: async () => void (await toolyard.reload({ ...config, telemetry: {} })),
};
async function useAll() {
  const outcomes = {};
  for (const [name, use] of Object.entries(uses))
    outcomes[name] = await use().then(
      (value) => value ?? 'ok',
      ({ message }) => message,
    );
  return outcomes;
}

const held = [];
try {
  for (;;) held.push(openSync(process.execPath));
} catch (error) {
  if (error.code !== 'EMFILE') throw error;
}
for (const file of held.splice(0, Number(process.argv[2]))) closeSync(file);
const during = await useAll();
for (const file of held) closeSync(file);
const after = await useAll();
input.end();
await serving;
await toolyard.close();
console.log(JSON.stringify({ during, after }));
