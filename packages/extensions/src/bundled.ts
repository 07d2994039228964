import type { BuiltinDefinition } from '@toolyard/transport-builtin';
import type { PlatformDefinition } from '@toolyard/transport-platform';
import { developer } from './developer/developer.js';
import { extensionManager } from './extension-manager/extension-manager.js';
import { memory } from './memory/memory.js';
import { todo } from './todo/todo.js';

/** `developer` and `memory` with their defaults, for `builtin({ servers })`. */
export function builtinServers(): BuiltinDefinition[] {
  return [developer(), memory()];
}

/** `todo` and `extensionmanager`, for `platform({ definitions })`. */
export function platformDefinitions(): PlatformDefinition[] {
  return [todo(), extensionManager()];
}
