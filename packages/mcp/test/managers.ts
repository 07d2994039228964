import {
  type ConnectContext,
  type Extension,
  ExtensionManager,
  type ManagerOptions,
} from '@toolyard/core';
import { defineTransport } from '@toolyard/sdk';
import { onTestFinished } from 'vitest';
import * as z from 'zod';

/** A manager whose one extension, `s`, is made by `connect`. It closes with the test. */
export async function managerOf(
  connect: (context: ConnectContext) => Promise<Extension>,
  options: ManagerOptions = {},
) {
  const transport = defineTransport({
    type: 'test',
    config: z.object({}),
    connect: (_, context) => connect(context),
  });
  const manager = new ExtensionManager({ ...options, transports: [transport] });
  onTestFinished(() => manager.close());
  const warnings: string[] = [];
  manager.on('warning', ({ message }) => warnings.push(message));
  await manager.addExtension({ type: 'test', name: 's' });
  return {
    manager,
    warnings,
    names: async () => (await manager.listTools()).map((tool) => tool.originalName),
    text: async (...call: Parameters<ExtensionManager['callTool']>) =>
      (await manager.callTool(...call)).content[0]?.text,
  };
}
