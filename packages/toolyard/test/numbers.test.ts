import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ExtensionManager, type JsonObject, type Middleware, memoryStore } from '@toolyard/core';
import { exactNumber, parseJson, setExactNumber, stringifyJson } from '@toolyard/core/json';
import { openaiTools } from '@toolyard/models';
import { validation } from '@toolyard/policy';
import { fileStore } from '@toolyard/sdk/node';
import { callRecords } from '@toolyard/telemetry';
import { stdio } from '@toolyard/transport-stdio';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { ID, NEIGHBOUR, onStdio } from './digits.js';
import { project } from './project.js';

async function open(...middleware: Middleware[]) {
  const manager = new ExtensionManager({ transports: [stdio()], middleware });
  onTestFinished(() => manager.close());
  await manager.addExtension({ name: 's', ...onStdio, envs: { API_TOKEN: 'sk-0123456789abcdef' } });
  return manager;
}

test('a program sends an id through middleware, gets a number and can ask for the exact one', async () => {
  const manager = await open((call, next) => next({ args: { ...call.args, v: 1 } }), validation());
  const records = callRecords(manager);
  const args = setExactNumber({}, 'id', BigInt(ID));
  const { content, structuredContent } = await manager.callTool('s__echo', args, {
    fields: ['id'],
  });
  expect(content[0]?.text).toBe(`got {"id":${ID},"v":1}`);
  expect(structuredContent).toStrictEqual({ id: Number(ID) });
  expect(exactNumber(structuredContent, 'id')).toBe(ID);
  expect(records.list()).toMatchObject([
    { input: `{"id":${ID}}`, output: expect.stringContaining(`"structuredContent":{"id":${ID}}`) },
  ]);
});

test('ids that round alike are no duplicates', async () => {
  const manager = await open(validation());
  const send = (...ids: string[]) =>
    manager.callTool('s__echo', parseJson(`{"ids":[${ids}]}`) as JsonObject);
  expect((await send(ID, NEIGHBOUR)).content[0]?.text).toBe(`got {"ids":[${ID},${NEIGHBOUR}]}`);
  await expect(send(ID, NEIGHBOUR, ID)).rejects.toMatchObject({ code: 'INVALID_ARGUMENTS' });
});

test.each([false, true])("a model's numbers keep their digits (strict: %s)", async (strict) => {
  const { run } = await openaiTools(await open(), { strict });
  const told = async (name: string, text: string) =>
    (await run({ tool_calls: [{ id: 'c', function: { name, arguments: text } }] }))[0]?.content;
  const anyValue = strict ? '"1e400"' : '1e400';
  expect(await told('s__echo', `{"v":${anyValue},"id":${ID},"ids":[5.0,${NEIGHBOUR}]}`)).toContain(
    `got {"v":1e400,"id":${ID},"ids":[5,${NEIGHBOUR}]}`,
  );
  expect(await told('s__newest', '{}')).toBe(`{"crate":${ID},"other":1}`);
  expect(await told('s__bare', '{}')).toBe(ID);
});

test('the stores keep digits', async () => {
  for (const store of [memoryStore(), fileStore(scratchFolder())]) {
    await store.set('key', parseJson(`{"ids":[${ID},1e400]}`));
    expect(stringifyJson(await store.get('key'))).toBe(`{"ids":[${ID},1e400]}`);
  }
});

test('the command line sends what was typed, prints what came, and plans pass it on', async () => {
  const { write, run } = project();
  write({ extensions: { s: onStdio } });
  const typed = [`id=+00${ID}`, `ids=${NEIGHBOUR}`, 'ids=5.0', 'ids=1e3', '--args', '{"v":1.50}'];
  expect((await run('call', 's__echo', ...typed, '--json')).stdout.replace(/\s/g, '')).toContain(
    `"structuredContent":{"v":1.50,"id":${ID},"ids":[${NEIGHBOUR},5,1000]}`,
  );
  const planned = await run('run', 's__newest', 's__discard', 's__echo', `id=${NEIGHBOUR}`);
  expect(planned.stdout).toContain(`"crate": ${ID}`);
  expect(planned.stdout).toContain(`got {"crate":${ID}}`);
  expect(planned.stdout).toContain(`got {"id":${NEIGHBOUR}}`);
});

test('a plugin gets and gives digits, also where defaults are filled in', async () => {
  const { folder, write, run } = project();
  const home = join(folder, 'plugins', 'echo');
  mkdirSync(home, { recursive: true });
  const schema = { type: 'object', properties: { id: { type: 'integer' }, n: { default: 2 } } };
  const manifest = { name: 'p.echo', version: '1.0.0', api: 1, description: 'Echoes.' };
  const more = { input: schema, output: schema, run: { module: 'main.mjs' } };
  writeFileSync(join(home, 'plugin.json'), JSON.stringify({ ...manifest, ...more }));
  writeFileSync(join(home, 'main.mjs'), 'export default (args) => args;');
  write({ extensions: {}, plugins: { scan: ['./plugins'] } });
  expect(await run('call', 'p__echo', `id=${ID}`)).toMatchObject({
    stdout: `{"id":${ID},"n":2}\n`,
  });
});
