import {
  ExtensionManager,
  type JsonObject,
  type Tool,
  type ToolResult,
  type Transport,
} from '@toolyard/core';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

/** A tool in short: fields are `name: type`, and an input that ends in `?` is optional. */
export interface Sketch {
  takes?: Record<string, string>;
  gives?: Record<string, string>;
  needs?: Record<string, string>;
  writes?: boolean;
  ui?: { visibility: string[] };
  run?: (args: JsonObject) => ToolResult | Promise<ToolResult>;
}

export const data = (structuredContent: JsonObject): ToolResult => ({
  content: [],
  structuredContent,
});

function schemaOf(fields: Record<string, string> = {}): JsonObject {
  return {
    type: 'object',
    properties: Object.fromEntries(
      Object.entries(fields).map(([name, type]) => [name.replace('?', ''), { type }]),
    ),
    required: Object.keys(fields).filter((name) => !name.endsWith('?')),
  };
}

/** A manager with these tools in the extension `x`. */
export async function managerOf(sketches: Record<string, Sketch>): Promise<ExtensionManager> {
  const tools: Tool[] = Object.entries(sketches).map(
    ([name, { takes, gives, needs, writes, ui }]) => ({
      name,
      inputSchema: schemaOf(takes),
      outputSchema: gives && schemaOf(gives),
      annotations: { readOnlyHint: !writes },
      _meta: { 'toolyard/needs': needs, ui },
    }),
  );
  const transport: Transport = {
    apiVersion: 1,
    type: 'sketch',
    config: z.object({}),
    connect: async () => ({
      listTools: async () => tools,
      callTool: async (name, args) => sketches[name]?.run?.(args) ?? data(args),
      close: async () => {},
    }),
  };
  const manager = new ExtensionManager({ transports: [transport] });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'sketch', name: 'x' });
  return manager;
}
