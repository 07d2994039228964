import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { ListToolsRequestSchema, PingRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { ExtensionManager, type Handler } from '@toolyard/core';
import { defineTransport } from '@toolyard/sdk';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { connectPipe } from '../connect-pipe.js';

const given: Handler = () => ({ roots: [{ uri: 'file:///shared' }] });
const refused: Handler = () => Promise.reject(new Error('No roots.'));

test.for([
  ["a scope's roots", 'session', undefined, ['/own'], true],
  ['a scope with no roots', 'session', undefined, [], false],
  ['a refusal', 'session', refused, undefined, false],
  ["a caller's instance", 'caller', given, ['/own'], false],
] as const)('a start waits only for roots of a scope: %s', async ([, per, roots, own, waits]) => {
  let pings = 0;
  const server = new Server({ name: 's', version: '1' }, { capabilities: { tools: {} } });
  server.setRequestHandler(PingRequestSchema, () => ({ _meta: { pings: ++pings } }));
  server.setRequestHandler(ListToolsRequestSchema, async () => {
    await Promise.allSettled([server.listRoots()]);
    return { tools: [{ name: 't', inputSchema: { type: 'object' } }] };
  });
  const [ours, theirs] = InMemoryTransport.createLinkedPair();
  await server.connect(theirs);
  const transport = defineTransport({
    type: 'pipe',
    config: z.object({}),
    connect: (_, context) => connectPipe(() => ours, context, { probe: false }),
  });
  const manager = new ExtensionManager({ transports: [transport], handlers: { roots } });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'pipe', name: 's', per });

  const scope = manager.scope({ caller: { id: 'u1' }, roots: own });
  await expect.poll(() => scope.listTools()).toHaveLength(1);
  expect(pings > 0).toBe(waits);
});
