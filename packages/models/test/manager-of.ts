import {
  type CallContext,
  ExtensionManager,
  type JsonObject,
  type Tool,
  type ToolResult,
  type Transport,
} from '@toolyard/core';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

export const inputSchema = {
  type: 'object',
  properties: { n: { type: 'number', minimum: 0, exclusiveMinimum: true } },
};
export const echo = (args: JsonObject, call: CallContext): ToolResult => ({
  content: [],
  structuredContent: { ...args, by: call.caller?.id },
});

/** A manager that ends with the test. Its one extension, `x`, has these tools. */
export async function managerOf(answer = echo, tools: Tool[] = [{ name: 't', inputSchema }]) {
  const transport: Transport = {
    apiVersion: 1,
    type: 'list',
    config: z.object({}),
    connect: async () => ({
      listTools: async () => tools,
      callTool: async (_name, args, call) => answer(args, call),
      close: async () => {},
    }),
  };
  const manager = new ExtensionManager({ transports: [transport] });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'list', name: 'x' });
  return manager;
}
