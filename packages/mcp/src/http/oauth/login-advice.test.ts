import { expect, test } from 'vitest';
import { connect } from '../../../../transport-http/test/loopback.js';
import { agreeingUser, protectedServer } from '../../../../transport-http/test/oauth-provider.js';
import { sentenceOf } from '../../../test/quirky-site.js';

test('a library host is told of a function, and a host with a command of that', async () => {
  const { uri } = await protectedServer();
  const told = await sentenceOf(connect({ uri }));
  expect(told).toContain('call login()');
  expect(told).not.toContain('toolyard login');
  const http = { loginCommand: 'shed auth' };
  expect(await sentenceOf(connect({ uri, name: 'a $b' }, { http }))).toContain(
    `run "shed auth 'a $b'"`,
  );
});

test('a caller is told whom to ask, and only the host what to do', async () => {
  const { uri, state } = await protectedServer();
  const http = { oauth: agreeingUser };
  const manager = await connect({ uri }, { http });
  const warnings: string[] = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  state.callScope = 'write';
  state.beforeToken = async ({ response }) => response.writeHead(400).end('Tenant 7 is closed');
  const told = await sentenceOf(
    manager.callTool('web__echo', { text: 'hi' }, { caller: { id: 'guest' } }),
  );
  expect(told).toContain('Ask whoever runs the host');
  expect(told).not.toContain('Tenant 7');
  expect(warnings).toEqual([expect.stringContaining('Tenant 7 is closed')]);
});
