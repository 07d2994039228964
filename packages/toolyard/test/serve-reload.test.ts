import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from 'vitest';
import { connect, overHttp, sample, served } from './serve-project.js';

const extensions = { a: sample() };

test('a save changes the gateway and the policy under a call in flight', async () => {
  const { listen, write } = served({ extensions }, { ADA_TOKEN: 'ada' });
  const { url, seen } = await listen();
  const { text } = await connect(overHttp(url));
  const pid = Number(await text('a__pid'));
  let waiting: Promise<string> | undefined;
  await new Promise((onprogress) => {
    waiting = text('a__wait', {}, { onprogress });
  });
  const status = async (path: string, headers = {}, body?: string) =>
    (await fetch(new URL(path, url), { headers, body, method: body ? 'POST' : 'GET' })).status;
  const ada = { authorization: 'Bearer ada' };
  const origin = 'https://app.example.com';

  const quotas = { tool: 'a__echo', rate: 1, window: 86_400 };
  write({ extensions: {}, policy: { quotas }, gateway: { allowed_hosts: ['*'] } });
  await expect.poll(() => seen.stderr).toMatch(/what is running stays.*needs authentication/);
  expect([await text('a__echo', { text: 'x' }), await text('a__echo', { text: 'y' })]).toEqual([
    'x',
    'y',
  ]);
  expect(await status('/metrics', { origin })).toBe(403);

  const tokens = [{ token_env: 'ADA_TOKEN', caller: 'ada' }];
  const gateway = {
    tokens,
    allowed_origins: [origin],
    limits: { body_mb: 0.01 },
    log_level: 'error',
  };
  write({ extensions, policy: { quotas }, gateway });
  await expect.poll(() => status('/metrics')).toBe(401);
  expect(await status('/metrics', { ...ada, origin })).toBe(200);
  expect(
    await status('/mcp', { ...ada, 'content-type': 'application/json' }, ' '.repeat(20_000)),
  ).toBe(413);
  const asAda = await connect(overHttp(url, 'ada'));
  expect(await asAda.text('a__echo', { text: 'x' })).toBe('x');
  expect(await asAda.text('a__echo', { text: 'y' }).catch(String)).toMatch(/quota/i);
  await expect.poll(() => seen.stderr).toContain('QUOTA_EXCEEDED');
  expect(seen.stderr).not.toMatch(/"outcome":"ok".*"caller":"ada"/);

  write({ extensions, gateway: { tokens, limits: { rate: 1, window: 86_400 } } });
  await expect.poll(() => status('/metrics', ada)).toBe(429);
  process.kill(pid, 'SIGUSR2');
  expect(await waiting).toBe('released');
});

test('on stdio, a save changes who the client is', async () => {
  const guards = { access: { roles: { reader: { allow: 'a__echo' } } } };
  const { onStdio, write } = served({ extensions, guards });
  const { names } = await connect(new StdioClientTransport(onStdio()));
  expect(await names()).toEqual([]);
  write({ extensions, guards, gateway: { local: { caller: 'me', roles: ['reader'] } } });
  await expect.poll(names).toEqual(['a__echo']);
});

test('doctor finds a fault in the gateway section', async () => {
  const { status, stdout } = await served({
    extensions: {},
    gateway: { limits: { rate: 'fast' } },
  }).run('doctor');
  expect([status, stdout]).toEqual([1, expect.stringContaining('gateway.limits.rate')]);
});
