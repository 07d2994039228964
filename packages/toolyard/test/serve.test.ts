import { execFile } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OldClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OldStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OldHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { expect, onTestFinished, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { isAlive, project } from './project.js';
import { connect, overHttp, sample, served } from './serve-project.js';

const extensions = { s: sample() };

test('clients of both SDK lines list and call, on stdio and HTTP', async () => {
  const { listen, onStdio } = served({ extensions });
  const { url, seen } = await listen();
  expect(seen.stderr).toContain(url);
  for (const pipe of [new OldStdio(onStdio()), new OldHttp(new URL(url))]) {
    const client = new OldClient({ name: 'test', version: '1.0.0' });
    await client.connect(pipe);
    onTestFinished(() => client.close());
    expect((await client.listTools()).tools.map(({ name }) => name)).toContain('s__echo');
    expect(await client.callTool({ name: 's__echo', arguments: { text: 'hé' } })).toEqual({
      content: [{ type: 'text', text: 'hé' }],
    });
  }
  for (const pipe of [new StdioClientTransport(onStdio()), overHttp(url)]) {
    const { names, text } = await connect(pipe);
    expect(await names()).toContain('s__echo');
    expect(await text('s__echo', { text: 'hé' })).toBe('hé');
  }
});

test("Python's mcp lists and calls, on HTTP and stdio", { timeout: 300_000 }, async (context) => {
  const uv = needProgram(context, 'uv');
  const { listen, onStdio, env, folder } = served({ extensions });
  const { command, args } = onStdio();
  const script = fileURLToPath(new URL('./serve-client.py', import.meta.url));
  const run = [
    'run',
    '--no-project',
    '--with',
    'mcp>=2,<3',
    'python',
    script,
    (await listen()).url,
    command,
    ...args,
  ];
  const { stdout } = await promisify(execFile)(uv, run, { env, cwd: folder });
  const outcome = { names: expect.arrayContaining(['s__echo']), text: 'hé' };
  expect(JSON.parse(stdout)).toEqual([outcome, outcome]);
});

test('on stdio only MCP is printed, and the end of input ends it and its extensions', async () => {
  const { start } = served({
    extensions: { ...extensions, gone: { type: 'stdio', cmd: 'no-such-program' } },
  });
  const call = JSON.stringify({
    jsonrpc: '2.0',
    id: 1,
    method: 'tools/call',
    params: { name: 's__pid' },
  });
  const { status, stdout, stderr } = await start(['serve'], { input: `not JSON\r\n${call}` }).ended;
  const [refusal, answer, ...rest] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([status, refusal.error.code, answer.id, rest]).toEqual([0, -32700, 1, []]);
  expect(stderr).toContain('no-such-program');
  expect(isAlive(Number(answer.result.content[0].text))).toBe(false);
});

test('--search offers the search mode', async () => {
  const { client, names, text } = await connect(
    overHttp((await served({ extensions }).listen(0, '--search')).url),
  );
  expect(await names()).toEqual(['call_tool', 'search_tools']);
  const found = await client.callTool({
    name: 'search_tools',
    arguments: { query: 'echo', limit: 1 },
  });
  expect(found.structuredContent).toMatchObject({ tools: [{ name: 's__echo' }] });
  expect(await text('call_tool', { name: 's__ask' })).toBe('Who? Ada');
  expect(await text('call_tool', { name: 's__eco' })).toContain('s__echo');
});

test('--code runs scripts, whose calls may ask the client, within the limits of the config', async () => {
  const { listen, onStdio, write } = served({ extensions });
  const code = `const results = [await tools.s__ask(), await tools.s__ask()];
    return results.map(({ content }) => content[0].text).join();`;
  const pipes = [
    new StdioClientTransport(onStdio('--code')),
    overHttp((await listen(0, '--code')).url),
  ];
  const clients = await Promise.all(pipes.map(connect));
  for (const { names, text } of clients) {
    expect(await names()).toEqual(['run_code', 'search_tools']);
    expect(await text('search_tools', { query: 'echo', limit: 1 })).toContain('s__echo(args');
    expect(await text('run_code', { code })).toBe('Who? Ada,Who? Ada');
  }
  write({ extensions, code_mode: { calls: 1 } });
  await expect
    .poll(() => clients[0]?.text('run_code', { code }), { timeout: 60_000, interval: 250 })
    .toContain('limit of 1 tool calls');
});

test('exec runs a script as its caller, and starts only what that calls', async () => {
  const { folder, write, server, start, run, starts } = project();
  const access = { roles: { guest: { allow: ['a__mirror'] } } };
  write({
    extensions: { a: server('a'), b: server('b') },
    guards: { access },
    code_mode: { output_chars: 50 },
  });
  const script = `const count: number = 7;\r
    console.log((await tools.a__mirror({ count })).structuredContent);\r
    await tools.a__weather({ city: 'Oslo' });`;
  writeFileSync(join(folder, 'job.ts'), `\uFEFF${script}`, 'utf16le');
  const refused = await run('exec', 'job.ts', '--caller', 'u1', '--roles', 'guest');
  expect(refused.stdout).toMatch(/FORBIDDEN.*At line 3.*Logged:\n\{"count":7\}/s);
  expect([refused.status, starts('b')]).toEqual([1, []]);
  const piped = await start(['exec', '-', '--json'], { input: 'return 6 * 7' }).ended;
  expect(piped).toMatchObject({ status: 0, json: { structuredContent: { result: 42 } } });
  const long = await start(['exec', '-'], { input: 'return "x".repeat(50)' }).ended;
  expect(long.stdout).toContain('limit is 50 characters');
});

test('a save applies the difference with no dropped call, a broken one nothing, and SIGTERM drains', async () => {
  const { listen, write } = served({ extensions: { kept: sample(), changed: sample() } });
  const { url, seen, stop } = await listen();
  const { names, text } = await connect(overHttp(url));
  const calls: Promise<string>[] = [];
  const startWaiting = (name: string) =>
    new Promise((onprogress) => calls.push(text(name, {}, { onprogress })));
  const [kept, changed] = [await text('kept__pid'), await text('changed__pid')];
  await startWaiting('changed__wait');

  write({ extensions: { kept: sample(), changed: sample('modern'), added: sample() } });
  await expect.poll(names).toContain('added__echo');
  await expect.poll(() => text('changed__pid')).not.toBe(changed);
  process.kill(Number(changed), 'SIGUSR2');
  await expect.poll(() => isAlive(Number(changed))).toBe(false);

  write('extensions: [broken');
  await expect.poll(() => seen.stderr).toMatch(/what is running stays.*toolyard\.yaml/);
  expect(await text('kept__pid')).toBe(kept);

  await startWaiting('kept__wait');
  const stopped = stop();
  await expect
    .poll(() =>
      fetch(new URL('/healthz', url)).then(
        () => 'open',
        () => 'closed',
      ),
    )
    .toBe('closed');
  process.kill(Number(kept), 'SIGUSR2');
  expect(await Promise.all([...calls, stopped])).toEqual(['released', 'released', 0]);
  expect(isAlive(Number(kept))).toBe(false);
});

test('tokens give roles, and stay out of the log', async () => {
  const gateway = { tokens: [{ token_env: 'ADA_TOKEN', caller: 'ada', roles: ['reader'] }] };
  const guards = { access: { roles: { reader: { allow: ['s__echo'] } } } };
  const { url, seen } = await served(
    { extensions, gateway, guards },
    { ADA_TOKEN: 'token-of-ada' },
  ).listen();
  await expect(connect(overHttp(url, 'token-of-bo'))).rejects.toThrow();
  const { names, text } = await connect(overHttp(url, 'token-of-ada'));
  expect(await names()).toEqual(['s__echo']);
  expect(await text('s__pid')).toContain('FORBIDDEN');
  await expect.poll(() => seen.stderr).toMatch(/"event":"call".*"caller":"ada"/);
  expect(seen.stderr).not.toContain('token-of');
});

test('a token that is taken out of the config stops working, even the last one', async () => {
  const tokens = ['ADA', 'BO'].map((name) => ({ token_env: `${name}_TOKEN`, caller: name }));
  const { listen, write } = served(
    { extensions, gateway: { tokens } },
    { ADA_TOKEN: 'ada', BO_TOKEN: 'bo' },
  );
  const { url } = await listen();
  const ask = (token) =>
    fetch(new URL('/metrics', url), { headers: { authorization: `Bearer ${token}` } });
  const statuses = async () =>
    (await Promise.all(['ada', 'bo'].map(ask))).map(({ status }) => status);
  expect(await statuses()).toEqual([200, 200]);
  write({ extensions, gateway: { tokens: tokens.slice(1) } });
  await expect.poll(statuses).toEqual([401, 200]);
  write({ extensions });
  await expect.poll(statuses).toEqual([401, 401]);
});

test.for([
  [{}, ['--http', '0', '--host', '0.0.0.0'], 'gateway.tokens'],
  [{}, ['--host', '127.0.0.1'], '--http'],
  [{ tokens: [{ token_env: 'UNSET_TOKEN', caller: 'a' }] }, ['--http', '0'], 'UNSET_TOKEN'],
  [{ limits: { rate: 'fast' } }, [], 'gateway.limits.rate'],
] as const)('%j with %j is wrong usage', async ([gateway, flags, mend]) => {
  const { status, stdout, stderr } = await served({ extensions: {}, gateway }).run(
    'serve',
    ...flags,
  );
  expect([status, stdout, stderr]).toEqual([2, '', expect.stringContaining(mend)]);
});

test('on stdio too, SIGTERM lets a call finish', async () => {
  const pipe = new StdioClientTransport(served({ extensions }).onStdio());
  const { client, text } = await connect(pipe);
  const pid = Number(await text('s__pid'));
  const { closed } = await client.listen({ toolsListChanged: true });
  let waiting: Promise<string> | undefined;
  await new Promise((onprogress) => {
    waiting = text('s__wait', {}, { onprogress });
  });
  process.kill(Number(pipe.pid), 'SIGTERM');
  // The end of the subscription shows that it is draining.
  await closed;
  process.kill(pid, 'SIGUSR2');
  expect(await waiting).toBe('released');
  await expect.poll(() => isAlive(pid)).toBe(false);
});
