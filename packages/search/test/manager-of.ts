import { ExtensionManager, type ManagerOptions, type Tool, type Transport } from '@toolyard/core';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

export function tool(name: string, description: string, rest: Partial<Tool> = {}): Tool {
  return { name, description, inputSchema: { type: 'object' }, ...rest };
}

/** A manager with an extension for each list; `core` is first-class. Calls answer with what they got. */
export async function managerOf(lists: Record<string, Tool[]>, options: ManagerOptions = {}) {
  const transport: Transport = {
    apiVersion: 1,
    type: 'list',
    config: z.object({ revision: z.number().optional() }),
    connect: async ({ name: extension }) => ({
      info: { unprefixed: extension === 'core' },
      listTools: async () => lists[extension] ?? [],
      async callTool(name, args, call) {
        call.notify({ type: 'progress', progress: 1 });
        return {
          content: [],
          structuredContent: { extension, name, args, caller: call.caller?.id },
        };
      },
      close: async () => {},
    }),
  };
  const manager = new ExtensionManager({ transports: [transport], ...options });
  onTestFinished(() => manager.close());
  for (const name of Object.keys(lists)) await manager.addExtension({ type: 'list', name });
  return manager;
}
