import type { Config } from '@toolyard/config';
import { type ConfigFile, type MovedSecrets, moveSecrets } from '@toolyard/config/edit';
import type { ExtensionConfig, SecretStore } from '@toolyard/core';
import { usageError } from '../cli/usage-error.js';
import type { Desktop } from '../clients/clients.js';
import { identityOf } from '../clients/server-identity.js';
import { blockedVariables } from '../wiring/blocked-variables.js';
import type { Reading } from './gather.js';
import { groupServers, type Server } from './group-servers.js';
import { nameServers } from './name-servers.js';
import { differences, titleOf } from './server-warnings.js';
import type { Source } from './sources.js';

/** The secret store takes one value at a time, and a client's file is edited one entry at a time. */
const MAX_NEW_SERVERS = 1000;
const UNWRITABLE =
  'It would not be the same server in the config, as when a value has a "$" in it. Add it there yourself.';

/** Where an import goes. */
export interface Target {
  file: ConfigFile;
  /** All that is configured, which is more than `file` has if several configs were named. */
  config: Config;
  secrets: SecretStore;
  desktop: Desktop;
}

/** What an import would do. */
export interface Plan {
  /** Each with its entry as the config has it, without its secrets. */
  servers: Omit<Server, 'key'>[];
  left: { source: Source; name: string; reason: string }[];
  /** The values to store, by name. */
  secrets: Map<string, string>;
  warnings: string[];
}

/** Adds the new servers to the file in memory. Nothing is written or stored. */
export async function planImport(readings: readonly Reading[], target: Target): Promise<Plan> {
  const { file, config, secrets, desktop } = target;
  const plan: Plan = {
    servers: [],
    left: readings.flatMap(({ source, left = [] }) => left.map((it) => ({ source, ...it }))),
    secrets: new Map(),
    warnings: [],
  };
  const planned = { get: async (name: string) => plan.secrets.get(name) ?? secrets.get(name) };
  const identify = (entry: ExtensionConfig) => identityOf(entry, planned, desktop.environment);
  const servers = await groupServers(readings, config.extensions, identify);
  const fresh = servers.filter(({ isNew }) => isNew);
  if (fresh.length > MAX_NEW_SERVERS) {
    throw usageError(
      `There are ${fresh.length} new servers, and one import takes ${MAX_NEW_SERVERS}. Name fewer clients or files, or use a file as it is with --config.`,
    );
  }
  const inUse = [...config.extensions, ...config.invalid].map(({ name }) => name);
  const names = nameServers(fresh, inUse);
  // A new secret must not answer a reference that was meant for another value.
  const words = new Set(JSON.stringify([config, fresh.map(({ entry }) => entry)]).match(/\w+/g));
  const isUsed = (name: string) => words.has(name) || file.mentions(name) || plan.secrets.has(name);

  const prepared = new Map<Server, MovedSecrets & { entry: ExtensionConfig }>();
  for (const server of fresh) {
    const moved = await moveSecrets(
      { extensions: [{ ...server.entry, name: names.get(server)?.name ?? '' }] },
      { running: secrets, target: secrets, isUsed },
    );
    const entry = tidy(moved.extensions[0] ?? server.entry);
    const stored = { get: async (key: string) => moved.variables.get(key) ?? planned.get(key) };
    if ((await identityOf(entry, stored, desktop.environment)).key !== server.key) continue;
    for (const [key, value] of moved.variables) plan.secrets.set(key, value);
    prepared.set(server, { ...moved, entry });
  }
  const refused = new Set(file.addAll([...prepared.values()].map(({ entry }) => entry)));

  const fromReading = readings.flatMap(({ warnings = [] }) => warnings.map((it) => it.message));
  for (const server of servers) {
    const { members, isNew } = server;
    const moved = prepared.get(server);
    const entry = isNew ? moved?.entry : server.entry;
    if (!entry || refused.has(entry)) {
      for (const key of moved?.variables.keys() ?? []) plan.secrets.delete(key);
      for (const { source, entry } of members)
        plan.left.push({ source, name: entry.name, reason: UNWRITABLE });
      continue;
    }
    plan.servers.push({ entry, isNew, members });
    const { wanted = entry.name } = names.get(server) ?? {};
    const from = members.map(({ source }) => titleOf(source)).join(', ');
    if (entry.name !== wanted)
      plan.warnings.push(
        `Two different servers are named "${wanted}". That of ${from} becomes "${entry.name}".`,
      );
    for (const place of moved?.fixed ?? [])
      plan.warnings.push(
        `${place} may hold a secret. It stays there, since that field takes no variables.`,
      );
    plan.warnings.push(...differences(server, entry));
    for (const name of entry.enabled === false ? [] : (await identify(entry)).needs) {
      const fix = `toolyard secret set ${name}`;
      if (!fromReading.some((message) => message.endsWith(fix)))
        plan.warnings.push(`"${entry.name}" needs ${name}, which is not set. Run: ${fix}`);
    }
  }
  const extensions = plan.servers.map(({ entry }) => entry);
  const blocked = await blockedVariables({ ...config, extensions });
  plan.warnings.push(...blocked.map(({ message }) => message), ...fromReading);
  return plan;
}

/** Leaves out what says nothing: empty fields, and the `env_keys` that `envs` now gives. */
function tidy({ env_keys = [], ...entry }: ExtensionConfig): ExtensionConfig {
  const keys = env_keys.filter((name) => entry.envs?.[name] === undefined);
  const tidied: ExtensionConfig = { ...entry, env_keys: keys };
  for (const field of ['envs', 'env_keys', 'headers', 'available_tools', 'excluded_tools'])
    if (Object.keys(tidied[field] ?? {}).length === 0) delete tidied[field];
  return tidied;
}
