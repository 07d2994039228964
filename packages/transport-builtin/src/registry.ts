import { extensionKey, ToolyardError } from '@toolyard/core';
import type { BuiltinDefinition } from './definition.js';

/** A host's definitions by extension key. */
export class Registry {
  readonly #byKey = new Map<string, BuiltinDefinition>();

  constructor(servers: readonly BuiltinDefinition[]) {
    for (const definition of servers) {
      const key = extensionKey(definition.name);
      if (this.#byKey.has(key)) {
        const message = `Two builtin definitions have the key "${key}". Rename or remove one.`;
        throw new ToolyardError('NAME_CONFLICT', message);
      }
      this.#byKey.set(key, definition);
    }
  }

  find(name: string): BuiltinDefinition | undefined {
    return this.#byKey.get(extensionKey(name));
  }

  require(name: string): BuiltinDefinition {
    const definition = this.find(name);
    if (definition) return definition;
    const known = [...this.#byKey.values()].map((each) => each.name).join(', ') || 'none';
    throw new ToolyardError(
      'CONFIG_INVALID',
      `There is no builtin extension named "${name}". This host has: ${known}. ` +
        'Name one of those, or run that server as a stdio extension.',
    );
  }
}
