import type { PlatformDefinition } from '@toolyard/transport-platform';

/** A checklist for each caller and conversation, with which an agent keeps track of a long task. */
export function todo(): PlatformDefinition {
  return {
    name: 'todo',
    description: 'Keeps a checklist of the steps of a task',
    defaultEnabled: true,
    async create(context) {
      const { todoTools } = await import('./todo-tools.js');
      return {
        instructions:
          'For a task of several steps, write a checklist first, and update it as each step ends.',
        tools: todoTools(context),
      };
    },
  };
}
