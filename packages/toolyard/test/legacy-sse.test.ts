import { createToolyard } from 'toolyard';
import { expect, test } from 'vitest';
import { echo, serve } from '../../transport-http/test/loopback.js';
import { protectedServer } from '../../transport-http/test/oauth-provider.js';
import { sdkSse } from '../../transport-sse/test/sse-servers.js';
import { project } from './project.js';

test('doctor, login and --forget know a legacy_sse entry', async () => {
  const { server } = await protectedServer(sdkSse());
  const { write, start, run } = project();
  write({ extensions: { web: { type: 'legacy_sse', uri: `${server.origin}/sse` } } });
  const login = start(['login', 'web', '--json']);
  const address = () => /^(http:\S+)\n/m.exec(login.seen.stderr)?.[1] ?? '';
  await expect.poll(address).not.toBe('');
  await fetch(address());
  expect((await login.ended).json).toEqual({ loggedIn: true });
  expect((await run('doctor', '--json')).json).toMatchObject({
    ok: true,
    extensions: [{ type: 'legacy_sse', state: 'ready', findings: [] }],
  });
  expect((await run('login', 'web', '--forget', '--json')).json).toEqual({ loggedOut: true });
});

test.each([
  ['type: sse', (url: string) => ({ mcpServers: { web: { type: 'sse', url } } })],
  ['a bare url', (url: string) => ({ mcpServers: { web: { url } } })],
  ["VS Code's bare url", (url: string) => ({ servers: { web: { url } } })],
  ['sse_fallback', (uri: string) => ({ extensions: { web: { uri, sse_fallback: true } } })],
])('an entry with %s runs, with one warning', async (_, configAt) => {
  const { origin } = await serve(sdkSse());
  await using manager = await createToolyard({ config: configAt(`${origin}/sse`) });
  const warnings: string[] = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  expect(await echo(manager)).toBe('hi');
  expect(warnings).toEqual([expect.stringMatching(/SSE.*deprecated/)]);
});

test('type: sse in our own config is an error that names both ways on', async () => {
  const config = { extensions: { web: { type: 'sse', uri: 'https://a.example/sse' } } };
  await using manager = await createToolyard({ config });
  await expect
    .poll(() => manager.status()[0]?.error?.message)
    .toMatch(/streamable_http.*legacy_sse/);
});
