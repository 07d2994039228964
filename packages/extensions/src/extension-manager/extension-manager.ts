import type { PlatformDefinition } from '@toolyard/transport-platform';

/** Tools with which an agent lists and switches configured extensions, and reads their resources. */
export function extensionManager(): PlatformDefinition {
  return {
    name: 'extensionmanager',
    description: 'Lists, enables and disables configured extensions, and reads their resources',
    defaultEnabled: true,
    async create({ manager }) {
      const [{ switchTools }, { resourceTools }] = await Promise.all([
        import('./switch-tools.js'),
        import('./resource-tools.js'),
      ]);
      return {
        instructions:
          'If no tool fits a task, list the extensions: one that is stopped may have it and can be enabled.',
        tools: [...switchTools(manager), ...resourceTools(manager)],
      };
    },
  };
}
