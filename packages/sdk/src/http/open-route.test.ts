import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../../../../test-support/osv-server.js';
import { startProxy } from '../../../../test-support/proxy-server.js';
import { openHttpClient, readBody } from './index.js';

/** Makes a request to `server` through the proxy at `proxy`, in each of the client's two ways. */
async function bothWays(server: string, proxy: string) {
  const client = await openHttpClient({ environment: { HTTP_PROXY: proxy }, proxyLoopback: true });
  onTestFinished(() => client.close());
  const request = { method: 'POST', headers: {}, body: '', signal: new AbortController().signal };
  return [client.fetch(server, request), client.send(new URL(server), request)];
}

// This comes first, since undici keeps the timer that it makes for its first request.
test('a request through a proxy waits for as long as its caller does', async () => {
  const held: ServerResponse[] = [];
  const server = await serveOnLoopback((_, response) => void held.push(response));
  const { url } = await startProxy(server);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const lengths = (await bothWays(server, url)).map(
    async (response) => (await readBody(await response, 9)).length,
  );
  const outcomes = Promise.allSettled(lengths);
  await expect.poll(() => held.length).toBe(2);
  await vi.advanceTimersByTimeAsync(310_000);
  for (const response of held) response.end('late');
  expect(await outcomes).toMatchObject([{ value: 4 }, { value: 4 }]);
});

test('a request that the proxy refuses for its login has not run', async () => {
  const server = await serveOnLoopback((_, response) => response.end());
  const proxy = new URL((await startProxy(server)).url).origin;
  const refused = { code: 'UNAVAILABLE', message: expect.stringMatching(/407.*user:password@/) };
  expect(await Promise.allSettled(await bothWays(server, proxy))).toMatchObject([
    { reason: refused },
    { reason: refused },
  ]);
});
