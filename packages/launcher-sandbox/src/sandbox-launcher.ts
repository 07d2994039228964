import { type Launcher, ToolyardError } from '@toolyard/core';

/** Starts processes in a bubblewrap sandbox. */
export function sandboxLauncher(): Launcher {
  return {
    async start() {
      throw new ToolyardError('START_FAILED', 'The process cannot be confined.');
    },
  };
}
