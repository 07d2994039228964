import { ExtensionManager, type Tool, type Transport } from '@toolyard/core';
import { z } from 'zod';

/** A manager with an extension for each list. Adding `{ type: 'list', name, revision }` rereads one. */
export async function managerOf(lists: Record<string, Tool[]>): Promise<ExtensionManager> {
  const transport: Transport = {
    apiVersion: 1,
    type: 'list',
    config: z.object({ revision: z.number().optional() }),
    connect: async ({ name }) => ({
      listTools: async () => lists[name] ?? [],
      callTool: () => Promise.reject(new Error('These tools are only definitions.')),
      close: async () => {},
    }),
  };
  const manager = new ExtensionManager({ transports: [transport] });
  await Promise.all(Object.keys(lists).map((name) => manager.addExtension({ type: 'list', name })));
  return manager;
}
