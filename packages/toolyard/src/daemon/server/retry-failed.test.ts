import { ExtensionManager } from '@toolyard/core';
import { defineTransport } from '@toolyard/sdk';
import { expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { retryFailed } from './retry-failed.js';

test.for([
  [undefined, ['a', 'ab']],
  [{ tool: 'ab__count' }, ['ab']],
  [{ name: 'a__greet' }, ['a']],
  [{ extension: 'AB' }, ['ab']],
  [{ tool: 'bare' }, ['a', 'ab']],
] as const)('the request %j has %j tried again', async ([request, expected]) => {
  // The manager's own tries never come.
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  let isFixed = false;
  const transport = defineTransport({
    type: 't',
    config: z.object({}),
    async connect() {
      if (!isFixed) throw new Error('Not yet.');
      return {
        listTools: async () => [],
        callTool: async () => ({ content: [] }),
        close: async () => undefined,
      };
    },
  });
  const manager = new ExtensionManager({ transports: [transport] });
  onTestFinished(() => manager.close());
  await Promise.allSettled(['a', 'ab'].map((name) => manager.addExtension({ type: 't', name })));
  isFixed = true;
  retryFailed(manager, request);
  await manager.listTools();
  const ready = manager.status().filter(({ state }) => state === 'ready');
  expect(ready.map(({ name }) => name)).toEqual(expected);
});
