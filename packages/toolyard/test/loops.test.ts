import { once } from 'node:events';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, onTestFinished, test } from 'vitest';
import { BIN } from './project.js';
import { connect, overHttp, served } from './serve-project.js';

const todo = { type: 'platform' };
const LEFT_OUT = (name: string) => `"${name}" is left out, because it leads back to this gateway`;
const prefixesOf = (names: string[]) => [
  ...new Set(names.map((name) => name.replace(/todo_.*/, ''))),
];

/** A project whose entries start gateways through a script that counts them, and stops a runaway. */
function looping() {
  const made = served({});
  const [script, count] = [join(made.folder, 'start.sh'), join(made.folder, 'starts')];
  writeFileSync(count, '');
  writeFileSync(script, `echo >> "${count}"; [ $(wc -l < "${count}") -le 6 ] && exec "$@"`);
  const envs = { TOOLYARD_HOME: made.env.TOOLYARD_HOME };
  const gateway = (flags: string[], wrapper: string[] = []) => ({
    type: 'stdio',
    cmd: 'sh',
    args: [script, ...wrapper, process.execPath, BIN, 'serve', ...flags],
    envs,
  });
  async function serve() {
    const pipe = new StdioClientTransport({ ...made.onStdio(), cwd: made.folder });
    const seen = { stderr: '' };
    pipe.stderr?.on('data', (text) => {
      seen.stderr += text;
    });
    // The 2.x client would start the gateway twice.
    const client = new Client({ name: 'test', version: '1.0.0' });
    await client.connect(pipe);
    onTestFinished(() => client.close());
    const names = async () => (await client.listTools()).tools.map(({ name }) => name);
    return { seen, prefixes: async () => prefixesOf(await names()) };
  }
  return { ...made, gateway, serve, starts: () => readFileSync(count, 'utf8').length };
}

const patiently = { timeout: 40_000 };

test('an entry that serves its own file, through a link or by default, is left out', async () => {
  const { folder, file, write, gateway, serve, starts } = looping();
  symlinkSync(file, join(folder, 'link.yaml'));
  write({ extensions: { todo, linked: gateway(['--config', 'link.yaml']), usual: gateway([]) } });
  const { seen, prefixes } = await serve();
  for (const name of ['linked', 'usual'])
    await expect.poll(() => seen.stderr, patiently).toContain(LEFT_OUT(name));
  expect(await prefixes()).toEqual(['']);
  // A process that ends at once is tried in each of the protocol's two eras.
  expect(starts()).toBe(4);
});

test('of two files that serve each other, the second keeps its tools and drops the way back', async () => {
  const { folder, file, write, gateway, serve, starts } = looping();
  const other = join(folder, 'other.json');
  writeFileSync(other, JSON.stringify({ extensions: { todo, back: gateway(['--config', file]) } }));
  write({ extensions: { inner: gateway(['--config', other]) } });
  const { prefixes } = await serve();
  await expect.poll(prefixes, patiently).toEqual(['inner__']);
  expect(starts()).toBe(3);
});

test('a wrapper that clears the environment ends the loop one turn later', async ({ skip }) => {
  skip(process.platform !== 'linux', 'Only Linux shows the environment of other processes.');
  const { file, env, write, gateway, serve, starts } = looping();
  const wrapper = ['env', '-i', `PATH=${process.env.PATH}`, `TOOLYARD_HOME=${env.TOOLYARD_HOME}`];
  write({ extensions: { todo, self: gateway(['--config', file], wrapper) } });
  const { prefixes } = await serve();
  await expect.poll(prefixes, patiently).toEqual(['self__', '']);
  expect(starts()).toBe(3);
});

test("an HTTP entry with the gateway's own address is left out, and another gateway's is not", async () => {
  const spare = createServer();
  await once(spare.listen(0, '127.0.0.1'), 'listening');
  const { port } = Object(spare.address());
  const other = await served({ extensions: { todo } }).listen();
  await once(spare.close(), 'close');
  const self = { type: 'streamable_http', uri: `http://localhost:${port}/mcp` };
  const extensions = { todo, self, other: { ...self, uri: other.url } };
  const { url, seen } = await served({ extensions }).listen(port);
  await expect.poll(() => seen.stderr, patiently).toContain('self\\" is left out');
  const { names } = await connect(overHttp(url));
  expect(prefixesOf(await names())).toEqual(['other__', '']);
});
