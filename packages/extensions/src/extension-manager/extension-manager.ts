import { lazyImport } from '@toolyard/sdk';
import type { PlatformDefinition } from '@toolyard/transport-platform';

const loadSwitchTools = lazyImport(() => import('./switch-tools.js'));
const loadResourceTools = lazyImport(() => import('./resource-tools.js'));

/** Tools with which an agent lists and switches configured extensions, and reads their resources. */
export function extensionManager(): PlatformDefinition {
  return {
    name: 'extensionmanager',
    description: 'Lists, enables and disables configured extensions, and reads their resources',
    defaultEnabled: true,
    async create({ manager }) {
      const [{ switchTools }, { resourceTools }] = await Promise.all([
        loadSwitchTools(),
        loadResourceTools(),
      ]);
      return {
        instructions:
          'If no tool fits a task, list the extensions: one that is stopped may have it and can be enabled.',
        tools: [...switchTools(manager), ...resourceTools(manager)],
      };
    },
  };
}
