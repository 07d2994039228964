import { expect, test } from 'vitest';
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
