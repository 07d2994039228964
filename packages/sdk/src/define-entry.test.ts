import { ExtensionManager } from '@toolyard/core';
import { expect, test } from 'vitest';
import { defineEntry, defineTransport } from './index.js';

test('an entry made for a transport is served by that transport, with its fields', async () => {
  const transport = defineTransport<{ tool: string }>({
    type: 'named',
    config: { '~standard': { validate: (value) => ({ value: value as { tool: string } }) } },
    connect: async ({ tool }) => ({
      listTools: async () => [{ name: tool, inputSchema: { type: 'object' } }],
      callTool: async () => ({ content: [] }),
      close: async () => {},
    }),
  });
  await using manager = new ExtensionManager({ transports: [transport] });
  await manager.addExtension(defineEntry(transport, { name: 'clock', tool: 'now' }));
  expect((await manager.listTools()).map(({ name }) => name)).toEqual(['clock__now']);
});
