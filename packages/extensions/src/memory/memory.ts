import type { BuiltinDefinition } from '@toolyard/transport-builtin';

/** Options of `memory`. */
export interface MemoryOptions {
  /** Where the memories are kept. Default `memory` in Toolyard's home. */
  folder?: string;
}

/** Tools to remember, retrieve and remove notes by category and tag, for one project or for all. */
export function memory(options: MemoryOptions = {}): BuiltinDefinition {
  return {
    name: 'memory',
    description: 'Remembers facts and preferences between conversations',
    unprefixed: true,
    async create({ workingDirectory }) {
      const { memoryServer } = await import('./server.js');
      return memoryServer(workingDirectory, options.folder);
    },
  };
}
