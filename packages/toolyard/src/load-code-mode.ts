import type { CodeModeOptions, codeMode } from '@toolyard/code-mode';
import { lazyImport } from '@toolyard/sdk';
import type { ConfiguredManager } from './configured-manager.js';

/** Gives a `codeMode` in which each script has the limits that the config has when it starts. */
export const loadCodeMode = lazyImport(async () => {
  const loaded = await import('@toolyard/code-mode');
  return (manager: ConfiguredManager, options: CodeModeOptions): ReturnType<typeof codeMode> => {
    const mode = () => loaded.codeMode(manager, { ...options, limits: manager.scriptLimits });
    return { listTools: mode().listTools, callTool: (...call) => mode().callTool(...call) };
  };
});
