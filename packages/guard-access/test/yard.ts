import {
  type Caller,
  type ConnectContext,
  ExtensionManager,
  type ManagerOptions,
  type Tool,
  type Transport,
} from '@toolyard/core';
import { onTestFinished } from 'vitest';
import { z } from 'zod';
import type { AccessControl } from '../src/index.js';

/** A tool with an empty schema. */
export function tool(name: string, extra: Partial<Tool> = {}): Tool {
  return { name, description: 'Reads.', inputSchema: { type: 'object' }, ...extra };
}

/** A manager with this guard, over in-process extensions whose tools can be changed. */
export async function yard(
  guard: AccessControl,
  offers: Record<string, Tool[]>,
  options: ManagerOptions = {},
) {
  const contexts = new Map<string, ConnectContext>();
  const ran: string[] = [];
  const warnings: string[] = [];
  const transport: Transport = {
    apiVersion: 1,
    type: 'local',
    config: z.object({}),
    async connect({ name }, context) {
      if (name === 'broken') throw new Error('It does not start.');
      contexts.set(name, context);
      return {
        info: { instructions: `Use\u200B ${name}.`, unprefixed: name === 'developer' },
        listTools: async () => offers[name] ?? [],
        async callTool(called) {
          ran.push(called);
          return { content: [] };
        },
        resources: {
          list: async () => [{ uri: `${name}://a`, name }],
          read: async () => ({ contents: [] }),
        },
        prompts: { list: async () => [{ name: 'intro' }], get: async () => ({ messages: [] }) },
        close: async () => undefined,
      };
    },
  };
  const manager = new ExtensionManager({ transports: [transport], guards: [guard], ...options });
  onTestFinished(() => manager.close());
  manager.on('warning', ({ message }) => warnings.push(message));
  await manager.addExtensions(Object.keys(offers).map((name) => ({ type: 'local', name })));
  return {
    manager,
    ran,
    warnings,
    contexts,
    names: async (caller?: Caller) => (await manager.listTools({ caller })).map(({ name }) => name),
    offer(name: string, tools: Tool[]) {
      offers[name] = tools;
      contexts.get(name)?.toolsChanged();
    },
  };
}
