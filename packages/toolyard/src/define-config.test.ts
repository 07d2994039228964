import { defineTransport } from '@toolyard/sdk';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { createToolyard, defineConfig, defineEntry } from './index.js';

const motto = defineTransport({
  type: 'motto',
  config: z.object({ text: z.string() }),
  connect: async ({ text }) => ({
    listTools: async () => [{ name: 'say', inputSchema: { type: 'object' } }],
    callTool: async () => ({ content: [{ type: 'text', text }] }),
    close: async () => {},
  }),
});

test.each([
  ['map', { ours: defineEntry(motto, { text: 'Onward' }) }],
  ['list', [defineEntry(motto, { name: 'ours', text: 'Onward' })]],
])("a defined config runs a third party's entry from a %s", async (_, extensions) => {
  const config = defineConfig({ extensions, policy: { retry: true } });
  await using manager = await createToolyard({ config, transports: [motto] });
  expect((await manager.callTool('ours__say')).content).toEqual([{ type: 'text', text: 'Onward' }]);
  expect(manager.config.problems).toEqual([]);
});
