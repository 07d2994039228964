import { once } from 'node:events';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openHttpClient } from './index.js';

/** Accepts connections and says nothing, so neither a TLS handshake nor a tunnel comes about. */
async function mute() {
  const sockets = new Set<Socket>();
  const server = createServer((socket) => {
    const forget = () => sockets.delete(socket);
    sockets.add(socket.on('close', forget).on('error', forget).resume());
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  return { sockets, host: `127.0.0.1:${(server.address() as AddressInfo).port}` };
}

test('a proxy that opens no tunnel is hung up on', async () => {
  const { sockets, host } = await mute();
  const client = await openHttpClient({
    environment: { HTTPS_PROXY: `http://${host}` },
    proxyLoopback: true,
  });
  onTestFinished(() => client.close());
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => void vi.useRealTimers());
  const outcome = client.fetch(`https://${host}`).catch((error) => error.code);
  await expect.poll(() => sockets.size).toBe(1);
  await vi.advanceTimersByTimeAsync(12_000);
  expect(await outcome).toBe('UNAVAILABLE');
  await expect.poll(() => sockets.size).toBe(0);
});

test('closing hangs up on a SOCKS5 proxy that does not answer', async () => {
  const { sockets, host } = await mute();
  const client = await openHttpClient({
    environment: { ALL_PROXY: `socks5://${host}` },
    proxyLoopback: true,
  });
  const outcome = client.fetch(`http://${host}`).catch((error) => error.code);
  await expect.poll(() => sockets.size).toBe(1);
  await client.close();
  await expect.poll(() => sockets.size, { timeout: 8000 }).toBe(0);
  expect(await outcome).toBe('UNAVAILABLE');
});

test('attempts to connect that outlive their requests are limited in number', async () => {
  const { sockets, host } = await mute();
  const client = await openHttpClient({ environment: {} });
  onTestFinished(() => client.close());
  const url = `https://${host}`;
  const abort = new AbortController();
  const attempts = Array.from({ length: 256 }, () => client.fetch(url, { signal: abort.signal }));
  await expect.poll(() => sockets.size).toBe(256);
  abort.abort();
  await Promise.allSettled(attempts);
  await expect(client.fetch(url)).rejects.toThrow(/attempts to connect unanswered/);
  expect(sockets.size).toBe(256);

  for (const socket of sockets) socket.destroy();
  const tryAgain = async () => {
    await Promise.allSettled([client.fetch(url, { signal: AbortSignal.timeout(50) })]);
    return sockets.size;
  };
  await expect.poll(() => sockets.size).toBe(0);
  await expect.poll(tryAgain).toBeGreaterThan(0);
});
