import type { CallOptions } from '@toolyard/core';
import { convertArguments } from '@toolyard/sdk/schema';

/** What every tool call of a client adds to its options. */
export const CLIENT_CALL: Pick<CallOptions, 'prepareArgs' | 'toolFilter'> = {
  // A client passes on what its model wrote.
  prepareArgs: (args, tool) => convertArguments(args, tool.inputSchema),
  // Only the client knows whether a call comes from its model or from an app.
  toolFilter: () => true,
};
