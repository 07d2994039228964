import { ExtensionManager, type ManagerOptions, type Tool, type Transport } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { onTestFinished } from 'vitest';
import { z } from 'zod';

const properties = {
  id: { type: 'integer' },
  price: { type: 'number', multipleOf: 0.01 },
  link: { type: 'string', pattern: '^gopher\\:' },
  note: { type: 'string' },
  rush: { type: 'boolean' },
  box: { type: 'object', properties: { 'size[cm]': { type: 'integer' }, tag: { type: 'string' } } },
};
const inputSchema = { type: 'object', properties };

const TOOLS: Tool[] = [
  { name: 'quote', inputSchema, annotations: { readOnlyHint: true } },
  { name: 'order', inputSchema },
  { name: 'orders', inputSchema, _meta: { ui: { visibility: ['app'] } } },
];

/** A manager with the extension `shop`. `ran` has a line for each call that reached it. */
export async function openShop(options: ManagerOptions = {}) {
  const ran: string[] = [];
  const transport: Transport = {
    apiVersion: 1,
    type: 'shop',
    config: z.object({}),
    connect: async () => ({
      listTools: async () => TOOLS,
      async callTool(name, args, call) {
        ran.push(`${name} ${stringifyJson(args)}`);
        call.notify({ type: 'progress', progress: Number(args.id ?? 0) });
        return { content: [{ type: 'text', text: 'Done.' }], structuredContent: { did: name } };
      },
      close: async () => {},
    }),
  };
  const manager = new ExtensionManager({ transports: [transport], ...options });
  onTestFinished(() => manager.close());
  await manager.addExtension({ type: 'shop', name: 'shop' });
  return { manager, ran };
}
