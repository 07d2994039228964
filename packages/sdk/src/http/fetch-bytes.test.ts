import { expect, test } from 'vitest';
import { serveOnLoopback } from '../../../../test-support/osv-server.js';
import { fetchBytes } from './fetch-bytes.js';

async function busy(status: number, retryAfter: string | undefined, refusals: number) {
  const times: number[] = [];
  const url = await serveOnLoopback((_, response) => {
    if (times.push(performance.now()) > refusals) return response.end('done');
    return response.writeHead(status, retryAfter ? { 'retry-after': retryAfter } : {}).end();
  });
  return { url: new URL(url), times };
}

const withinAMinute = () => ({ maxBytes: 100, environment: {}, retryUntil: Date.now() + 60_000 });

test.for([429, 503])('after a %i it waits as long as it is told to', async (status) => {
  const { url, times } = await busy(status, '0.2', 1);
  expect((await fetchBytes(url, withinAMinute())).status).toBe(200);
  expect((times[1] ?? 0) - (times[0] ?? 0)).toBeGreaterThan(195);
});

test.for([
  ['the wait is too long', 503, '120', 1],
  ['no time is given', 503, undefined, 1],
  ['the request may have run', 500, '0', 1],
  ['the server stays busy', 429, '0', 3],
] as const)('the refusal is the answer if %s', async ([, status, retryAfter, requests]) => {
  const { url, times } = await busy(status, retryAfter, 99);
  expect((await fetchBytes(url, withinAMinute())).status).toBe(status);
  expect(times).toHaveLength(requests);
});

test('nothing is sent again unless that is asked for, and an abort ends the wait', async () => {
  const { url, times } = await busy(503, '50', 99);
  expect((await fetchBytes(url, { maxBytes: 100, environment: {} })).status).toBe(503);
  const stop = new AbortController();
  const waiting = fetchBytes(url, { ...withinAMinute(), signal: stop.signal });
  await expect.poll(() => times.length).toBe(2);
  stop.abort(new Error('stopped'));
  await expect(waiting).rejects.toThrow('stopped');
});
