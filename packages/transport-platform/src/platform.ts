import { type ExtensionConfig, extensionKey, ToolyardError, type Transport } from '@toolyard/core';
import { defineTransport } from '@toolyard/sdk';
import { z } from 'zod';
import { connectDefinition } from './connect-definition.js';
import type { PlatformDefinition, PlatformExtension } from './definition.js';

/** What the `platform` transport offers. */
export interface PlatformOptions {
  /** The extensions that a config may name. */
  definitions: readonly PlatformDefinition[];
  /** The session that factories are told of. Default `default`. */
  session?: string;
}

const config = z.object({ display_name: z.string().optional() });

/** The `platform` type: functions in this process, with no protocol between. */
export function platform({
  definitions,
  session = 'default',
}: PlatformOptions): Transport<unknown, z.input<typeof config>> {
  const byKey = new Map<string, PlatformDefinition>();
  for (const definition of definitions) {
    const key = extensionKey(definition.name);
    if (byKey.has(key)) {
      const message = `Two platform definitions have the key "${key}". Rename or remove one.`;
      throw new ToolyardError('NAME_CONFLICT', message);
    }
    byKey.set(key, definition);
  }
  const inUse = new WeakSet<PlatformExtension>();
  return defineTransport({
    type: 'platform',
    config,
    containable: false,
    unprefixed: ({ name }) => byKey.get(extensionKey(name))?.unprefixed ?? false,
    async connect({ name }, context) {
      const definition = byKey.get(extensionKey(name));
      if (definition) return connectDefinition(definition, session, context, inUse);
      const known = definitions.map((each) => each.name).join(', ') || 'none';
      throw new ToolyardError(
        'CONFIG_INVALID',
        `There is no platform extension named "${name}". This host has: ${known}. ` +
          'Name one of those, or remove the entry.',
      );
    },
  });
}

/** A config entry for each definition, enabled or not as its default says. */
export function platformConfigs(definitions: readonly PlatformDefinition[]): ExtensionConfig[] {
  return definitions.map(({ name, description, defaultEnabled = false }) => ({
    type: 'platform',
    name,
    description,
    enabled: defaultEnabled,
  }));
}
