import type { Launcher } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';

const load = lazyImport(() => import('@toolyard/launcher-sandbox'));

/** What a sandbox needs to know of the config, which a reload may change. */
export interface RunningConfig {
  searchPaths(): readonly string[];
  configFiles(): readonly string[];
  protectedPaths(workingDirectory: string): Promise<string[]>;
}

/** The sandbox launcher, whose package is loaded for the first process that needs it. */
export function lazySandbox(running: RunningConfig): Launcher {
  let made: { launcher: Launcher; searchPaths: readonly string[] } | undefined;
  return {
    async start(spec, context) {
      const { sandboxLauncher } = await load();
      const searchPaths = running.searchPaths();
      if (made?.searchPaths !== searchPaths)
        made = { launcher: sandboxLauncher({ ...running, searchPaths }), searchPaths };
      return made.launcher.start(spec, context);
    },
  };
}
