import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { ExtensionManager } from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { connectFrontend, type FrontendTools } from './client/index.js';
import { frontend, frontendBridge } from './index.js';

const MIB = 2 ** 20;

async function overSocket(tools: FrontendTools) {
  const bridge = frontendBridge();
  const manager = new ExtensionManager({ transports: [frontend({ bridge })] });
  onTestFinished(() => manager.close());
  const listed = Object.keys(tools).map((name) => ({ name, inputSchema: { type: 'object' } }));
  await manager.addExtension({ type: 'frontend', name: 'ui', tools: listed });
  const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  await once(server, 'listening');
  const ui = new WebSocket(`ws://127.0.0.1:${(server.address() as AddressInfo).port}`);
  const errors: Error[] = [];
  connectFrontend(ui, { extension: 'ui', tools, onError: (error) => errors.push(error) });
  const host: WebSocket = (await once(server, 'connection'))[0];
  bridge.attach(host);
  onTestFinished(() => {
    ui.terminate();
    server.close();
  });
  return { manager, host, ui, errors };
}

test('calls that end while a UI does not read are not kept, and do not run when it wakes', async () => {
  const ran: unknown[] = [];
  const { manager, host, ui } = await overSocket({ note: ({ n }) => ran.push(n) });
  await manager.callTool('note', { n: 'first' });
  ui.pause();
  const padding = 'p'.repeat(MIB);
  const calls = Array.from({ length: 40 }, (_, n) =>
    manager.callTool('note', { n, padding }, { timeoutMs: 200 }).catch((error) => error.code),
  );
  expect(new Set(await Promise.all(calls))).toEqual(new Set(['TIMEOUT']));
  expect(host.bufferedAmount).toBeLessThan(2 * MIB);
  ui.resume();
  await manager.callTool('note', { n: 'last' });
  // The system itself takes a few megabytes.
  expect(ran.length).toBeLessThan(20);
  expect(ran).not.toContain(39);
});

test("a UI's flood of logs is cut short and counted, and its result still comes", async () => {
  const message = 'm'.repeat(10_000);
  const { manager, errors } = await overSocket({
    flood(_args, { log }) {
      for (let count = 0; count < 3000; count++) log({ level: 'info', message });
      return 'done';
    },
  });
  let heard = 0;
  const result = await manager.callTool('flood', {}, { onLog: () => heard++ });
  expect(result.content[0]?.text).toBe('done');
  expect(errors.map(({ message }) => Number.parseInt(message, 10))).toEqual([3000 - heard]);
});
