import { delimiter } from 'node:path';
import type { BuiltinDefinition } from '@toolyard/transport-builtin';
import { FileTurns } from './file-turns.js';

/** Options of `developer`. */
export interface DeveloperOptions {
  /**
   * Folders and files that the file tools may use beside the working directory. The entry's
   * variable `DEVELOPER_ALLOWED_PATHS` adds more. Default none.
   */
  allowedPaths?: readonly string[];
}

/** Tools to read, write and edit files and to run commands. Only a sandbox or a container confines `shell`. */
export function developer(options: DeveloperOptions = {}): BuiltinDefinition {
  const turns = new FileTurns();
  return {
    name: 'developer',
    description: 'Reads, writes and edits files, and runs shell commands',
    unprefixed: true,
    sandboxable: true,
    async create(context) {
      const { developerServer } = await import('./server.js');
      const listed = (name: string) => context.env[name]?.split(delimiter).filter(Boolean) ?? [];
      const allowedPaths = [...(options.allowedPaths ?? []), ...listed('DEVELOPER_ALLOWED_PATHS')];
      return developerServer(context, allowedPaths, listed('DEVELOPER_PROTECTED_PATHS'), turns);
    },
  };
}
