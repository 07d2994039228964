import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { PageOutput } from './page-output.js';

const MIB = 2 ** 20;

/** A page that has been sent 40 MB of reports and then an answer, and has read none of it. */
async function stalledPage() {
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const page = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const [[socket]] = await Promise.all([once(server, 'connection'), once(page, 'open')]);
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  const said = vi.spyOn(console, 'error').mockReturnValue();
  onTestFinished(() => {
    vi.useRealTimers();
    said.mockRestore();
    page.terminate();
    server.close();
  });
  page.pause();
  const output = new PageOutput(socket);
  for (let count = 0; count < 400; count++) output.report({ text: 'x'.repeat(100_000) });
  output.answer({ type: 'result' });
  return { page, socket, said };
}

test('a page that is behind misses reports, is not read, and goes on when it catches up', async () => {
  const { page, socket, said } = await stalledPage();
  expect(socket.bufferedAmount).toBeLessThan(5 * MIB);
  expect(socket.isPaused).toBe(true);
  const heard: string[] = [];
  page.on('message', (data) => heard.push(String(data))).resume();
  page.send('next');
  await once(socket, 'message');
  await expect.poll(() => heard.at(-1) === '{"type":"result"}').toBe(true);
  vi.advanceTimersByTime(1000);
  expect(said).toHaveBeenCalledWith(expect.stringContaining(`missed ${401 - heard.length} `));
});

test('a page that stays stalled is disconnected', async () => {
  const { socket, said } = await stalledPage();
  vi.advanceTimersByTime(61_000);
  await once(socket, 'close');
  expect(said).toHaveBeenCalledWith(expect.stringContaining('did not read'));
});
