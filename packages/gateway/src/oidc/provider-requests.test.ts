import { expect, test } from 'vitest';
import { serveOnLoopback } from '../../../../test-support/osv-server.js';
import { askProvider } from './provider-requests.js';

test('no request is lost to an idle connection that the provider is just closing', async () => {
  const used = new WeakSet();
  const url = await serveOnLoopback(({ socket }, response) => {
    if (used.has(socket)) return socket.destroy();
    used.add(socket);
    return response.end('{}');
  });
  for (let tries = 0; tries < 5; tries++)
    expect((await askProvider(url, { method: 'POST', body: 'code' })).ok).toBe(true);
});
