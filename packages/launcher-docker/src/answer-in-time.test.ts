import { once } from 'node:events';
import type { ServerResponse } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { serveOnLoopback } from '../../../test-support/osv-server.js';
import { connectEngine } from './engine.js';

test('a request that the engine leaves unanswered is given up, and a silent stream is not', async () => {
  const held = new Map<string | undefined, ServerResponse>();
  const host = await serveOnLoopback(({ url = '' }, response) => {
    held.set(url.split('?')[0], response);
    if (url === '/_ping') response.end('OK');
    else if (url.startsWith('/events')) response.flushHeaders();
  });
  const { docker } = await connectEngine(host, {}, new AbortController().signal);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const following = new AbortController();
  const events = await docker.getEvents({ abortSignal: following.signal });
  const info = docker.info().catch((error) => error.message);
  await expect.poll(() => held.has('/info')).toBe(true);

  vi.advanceTimersByTime(120_000);
  expect(await info).toBe('the engine gave no answer in 120 s');
  await expect.poll(() => held.get('/info')?.closed).toBe(true);
  held.get('/events')?.write('still here');
  expect(String(await once(events, 'data'))).toBe('still here');
  following.abort();
  await expect.poll(() => held.get('/events')?.closed).toBe(true);
});
