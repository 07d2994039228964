import { ToolyardError } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { managerOf } from '../test/gateways.js';
import { retryFailed } from './retry-failed.js';

test('a failed start is tried again ever more seldom until it works, but not a wrong config', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'], now: 0 });
  const tried: Record<string, number[]> = { late: [], wrong: [] };
  async function connect({ name }: { name: string }) {
    tried[name]?.push(Date.now());
    if (name === 'wrong') throw new ToolyardError('CONFIG_INVALID', 'Mend it.');
    if (Date.now() < 7000) throw new Error('Not yet.');
    return {
      listTools: async () => [{ name: 'tool', inputSchema: {} }],
      callTool: async () => ({ content: [] }),
      close: async () => {},
    };
  }
  const manager = await managerOf(undefined, {
    transports: [{ apiVersion: 1, type: 'own', config: z.object({}), connect }],
  });
  onTestFinished(() => void vi.useRealTimers());
  onTestFinished(retryFailed(manager, 1000));
  await manager.addExtensions(['late', 'wrong'].map((name) => ({ type: 'own', name })));
  await vi.advanceTimersByTimeAsync(100_000);
  expect(tried).toEqual({ late: [0, 1000, 3000, 7000], wrong: [0] });
  expect(await manager.listTools()).toMatchObject([{ name: 'late__tool' }]);
});
