import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createMcpHandler } from '@modelcontextprotocol/server';
import { ExtensionManager, type ManagerOptions, memoryStore } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { taskServers } from '../../../test-support/task-server.mjs';
import { streamableHttp } from './index.js';

const until = (check: () => unknown) => vi.waitUntil(check, { timeout: 30_000, interval: 5 });

async function serve() {
  const { create, held } = taskServers();
  const handler = createMcpHandler(create, { legacy: 'reject' });
  const server = createServer(async (request, response) => {
    const body = Buffer.concat(await request.toArray());
    const headers = request.headers as Record<string, string>;
    const answer = await handler.fetch(
      new Request('http://localhost/', { method: 'POST', headers, body }),
    );
    response.writeHead(answer.status, Object.fromEntries(answer.headers));
    for await (const chunk of answer.body ?? []) response.write(chunk);
    response.end();
  });
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close().closeAllConnections());
  const uri = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  async function host(options: ManagerOptions = {}) {
    const manager = new ExtensionManager({ transports: [streamableHttp()], ...options });
    onTestFinished(() => manager.close());
    await manager.addExtension({ type: 'streamable_http', name: 's', uri });
    return manager;
  }
  return { host, held };
}

test("a call follows the official SDK's tasks: status, questions, failure and cancellation", async () => {
  const { host, held } = await serve();
  const manager = await host({
    handlers: {
      elicitation: (_, { call }) => ({ action: 'accept', content: { name: call?.caller?.id } }),
    },
  });
  const greetings = ['a', 'b'].map((id) => manager.callTool('s__ask', {}, { caller: { id } }));
  expect(await Promise.all(greetings)).toEqual(
    ['a', 'b'].map((id) => ({ content: [{ type: 'text', text: `Hello, ${id}` }] })),
  );
  await expect(manager.callTool('s__fail')).rejects.toThrow('Out of paper');

  const stop = new AbortController();
  const holding = manager.callTool(
    's__hold',
    {},
    { signal: stop.signal, onProgress: ({ message }) => message === 'Holding' && stop.abort() },
  );
  await expect(holding).rejects.toMatchObject({ code: 'CANCELLED' });
  await until(() => held[0].signal.aborted);
});

test('started tasks outlive their host, and the next one finishes or cancels them', async () => {
  const { host, held } = await serve();
  const store = memoryStore();
  const first = await host({ store });
  const kept = await first.startTask('s__hold');
  const dropped = await first.startTask('s__hold');
  await first.close();

  const second = await host({ store });
  const handle = JSON.parse(JSON.stringify(kept.handle));
  expect(await second.getTask(handle)).toMatchObject({ status: 'working', message: 'Holding' });
  expect(await second.cancelTask(dropped.handle.id)).toMatchObject({ status: 'cancelled' });
  expect(held.map(({ signal }) => signal.aborted)).toEqual([false, true]);
  await second.callTool('s__release');
  expect(await second.waitForTask(handle)).toEqual({
    content: [{ type: 'text', text: 'Released' }],
  });
});
