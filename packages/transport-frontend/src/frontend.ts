import { extensionKey, ToolyardError, type Transport } from '@toolyard/core';
import { defineTransport } from '@toolyard/sdk';
import { z } from 'zod';
import { type FrontendBridge, ROSTER } from './bridge.js';
import { CallRouter } from './call-router.js';
import { DeclaredTools } from './declared-tools.js';
import { toolSchema } from './ui-message-schema.js';

/** Options of `frontend`. */
export interface FrontendOptions {
  /** Where its UIs attach. Default none. */
  bridge?: FrontendBridge;
}

const config = z.object({
  tools: z.array(toolSchema).default([]),
  instructions: z.string().optional(),
});

/** The `frontend` type: tools that a UI answers. Without a bridge it refuses every entry. */
export function frontend({
  bridge,
}: FrontendOptions = {}): Transport<unknown, z.input<typeof config>> {
  return defineTransport({
    type: 'frontend',
    config,
    containable: false,
    unprefixed: () => true,
    async connect({ name, tools, instructions }, context) {
      if (!bridge) {
        throw new ToolyardError(
          'CONFIG_INVALID',
          `"${name}" is a frontend extension: a UI must answer these tools, and this manager has ` +
            'no bridge to one. Use it in a host with a UI, which passes ' +
            'frontend({ bridge: frontendBridge() }), or disable the entry.',
        );
      }
      const uis = bridge[ROSTER].of(extensionKey(name), context.owner);
      const declared = new DeclaredTools(uis, tools, () => context.toolsChanged());
      const router = new CallRouter(uis);
      const stopListening = uis.listen((ui, change) => {
        declared.update(ui, change);
        router.retry();
      });
      return {
        info: { instructions, unprefixed: true, liveList: true },
        listTools: async () => declared.list(),
        callTool: (tool, args, call) => router.call(tool, args, call),
        async close() {
          stopListening();
          declared.close();
          router.close();
        },
      };
    },
  });
}
