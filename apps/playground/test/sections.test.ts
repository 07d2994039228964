import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { startPlayground } from './playground-process.js';
import { ask } from './sockets.js';

const TRANSPORT = `export default ({ type }) => ({
  apiVersion: 1,
  type,
  config: { '~standard': { version: 1, vendor: 'own', validate: (value) => ({ value }) } },
  connect: async (_, { env }) => ({
    listTools: async () => [{ name: 'type', description: env.PHRASE, inputSchema: { type: 'object' } }],
    async callTool() {
      if (env.PHRASE) throw new Error('Refused ' + env.PHRASE);
      return { content: [{ type: 'text', text: 'own ' + type }] };
    },
    close: async () => {},
  }),
});`;

async function start(config: object): Promise<string> {
  const home = scratchFolder();
  const file = join(home, 'toolyard.yaml');
  writeFileSync(join(home, 'own.mjs'), TRANSPORT);
  writeFileSync(file, JSON.stringify(config));
  const { url, stop } = await startPlayground(['--config', file], { TOOLYARD_HOME: home });
  onTestFinished(async () => void (await stop()));
  return url;
}

test('refuses a rule that names a tool by its new name, and so would protect nothing', async () => {
  const starting = start({
    extensions: { todo: { type: 'platform' } },
    shaping: { todo__todo_add: { name: 'add_task' } },
    guards: { access: { tools: { deny: ['add_task'] } } },
  });
  await expect(starting).rejects.toThrow('write "todo__todo_add" there');
});

test("uses the config's own transports in place of bundled ones, and its limits for scripts", async () => {
  const url = await start({
    transports: ['stdio', 'sse'].map((type) => ({ package: './own.mjs', options: { type } })),
    extensions: {
      one: { type: 'stdio', cmd: process.execPath },
    },
    code_mode: { calls: 1 },
  });
  const entry = { name: 'other', type: 'sse', uri: 'no address' };
  expect(await ask(url, 'saveEntry', { entry })).toMatchObject({ type: 'result' });
  for (const [name, said] of Object.entries({ one__type: 'own stdio', other__type: 'own sse' })) {
    const answer = await ask(url, 'callTool', { name, args: {} });
    expect(answer).toMatchObject({ result: { content: [{ text: said }] } });
  }
  const code = 'await tools.one__type({}); await tools.one__type({});';
  expect(await ask(url, 'runScript', { code })).toMatchObject({ result: { isError: true } });
});

test("keeps a secret in a tool's description or error from the config's model", async () => {
  const bodies: string[] = [];
  const base_url = await serveOnLoopback(async (request, response) => {
    const call = { id: 'c1', type: 'function', function: { name: 'one__type', arguments: '{}' } };
    const isFirst = bodies.push(await text(request)) === 1;
    const message = {
      role: 'assistant',
      ...(isFirst ? { tool_calls: [call] } : { content: 'Oh.' }),
    };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ choices: [{ index: 0, message }] }));
  });
  const url = await start({
    transports: [{ package: './own.mjs', options: { type: 'own' } }],
    extensions: { one: { type: 'own', envs: { PHRASE: 'open-sesame-42' } } },
    model: { base_url, name: 'small' },
  });
  await ask(url, 'chat', { text: 'Call it.' });
  const { tools, messages } = JSON.parse(bodies[1] ?? '');
  expect([tools[0].function.description, messages.at(-1).content]).toEqual([
    '***',
    expect.stringContaining('Refused ***'),
  ]);
});
