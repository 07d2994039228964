import type { CallOptions } from '@toolyard/core';
import { isForModel } from '@toolyard/sdk';
import { convertArguments } from '@toolyard/sdk/schema';

type Added = Pick<CallOptions, 'prepareArgs' | 'toolFilter'>;

/** What every tool call of a client adds to its options. */
export const CLIENT_CALL: Added = {
  // A client passes on what its model wrote.
  prepareArgs: (args, tool) => convertArguments(args, tool.inputSchema),
  toolFilter: isForModel,
};

/** The same for a host of apps. Only it knows whether a call comes from its model or from an app. */
export const APP_HOST_CALL: Added = { ...CLIENT_CALL, toolFilter: () => true };
