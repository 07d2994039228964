import type { Config } from '@toolyard/config';
import { type ConfigFile, moveSecrets } from '@toolyard/config/edit';
import { type ExtensionConfig, type SecretStore, ToolyardError } from '@toolyard/core';
import { usageError } from '../cli/usage-error.js';
import type { Desktop } from '../clients/clients.js';
import { identityOf } from '../clients/server-identity.js';
import { blockedVariables } from '../wiring/blocked-variables.js';
import type { Reading } from './gather.js';
import { groupServers, type Server } from './group-servers.js';
import { nameServers } from './name-servers.js';
import { differences, titleOf } from './server-warnings.js';
import type { Source } from './sources.js';

/** Each new entry has the whole file read again, to check that it says what was meant. */
const MAX_NEW_SERVERS = 200;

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

  async function add(server: Server): Promise<ExtensionConfig> {
    const { name = '', wanted } = names.get(server) ?? {};
    const moved = await moveSecrets(
      { extensions: [{ ...server.entry, name }] },
      { running: secrets, target: secrets, isUsed },
    );
    const entry = tidy(moved.extensions[0] ?? server.entry);
    const stored = { get: async (key: string) => moved.variables.get(key) ?? planned.get(key) };
    if ((await identityOf(entry, stored, desktop.environment)).key !== server.key)
      throw new ToolyardError('CONFIG_INVALID', 'It would not be the same server in the config.');
    file.apply([{ entry }]);
    for (const [key, value] of moved.variables) plan.secrets.set(key, value);
    const from = server.members.map(({ source }) => titleOf(source)).join(', ');
    if (name !== wanted)
      plan.warnings.push(
        `Two different servers are named "${wanted}". That of ${from} becomes "${name}".`,
      );
    for (const place of moved.fixed)
      plan.warnings.push(
        `${place} may hold a secret. It stays there, since that field takes no variables.`,
      );
    return entry;
  }

  const fromReading = readings.flatMap(({ warnings = [] }) => warnings.map((it) => it.message));
  for (const server of servers) {
    const { members, isNew } = server;
    try {
      const entry = isNew ? await add(server) : server.entry;
      plan.servers.push({ entry, isNew, members });
      plan.warnings.push(...differences(server, entry));
      for (const name of entry.enabled === false ? [] : (await identify(entry)).needs) {
        const fix = `toolyard secret set ${name}`;
        if (!fromReading.some((message) => message.endsWith(fix)))
          plan.warnings.push(`"${entry.name}" needs ${name}, which is not set. Run: ${fix}`);
      }
    } catch (error) {
      if (!(error instanceof ToolyardError) || error.code !== 'CONFIG_INVALID') throw error;
      const reason = error.message;
      plan.left.push(...members.map(({ source, entry }) => ({ source, name: entry.name, reason })));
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
