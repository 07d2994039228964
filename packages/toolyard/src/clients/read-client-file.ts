import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig, parseConfig } from '@toolyard/config';
import type { ExtensionConfig } from '@toolyard/core';
import type { ClientFile } from './client-files.js';
import type { Desktop } from './clients.js';
import { readGooseSecrets, withGooseSecrets } from './goose-secrets.js';
import { isOwnGateway } from './own-gateway.js';

/** Stands for the folder that the client has open, so that what depends on it can be told. */
const OPEN_FOLDER = 'toolyard-open-folder';
const GOOSE_FILE = /goose[/\\](?:config[/\\])?config\.ya?ml$/i;

/** The servers of one file. */
export interface ClientServers {
  /** Those that can move to Toolyard, in its terms. */
  entries: ExtensionConfig[];
  /** Those that cannot. Each reason is one or more sentences. */
  left: { name: string; reason: string }[];
  /** The names of the entries that are Toolyard's gateway. */
  gateways: string[];
  /** What was changed or lost in reading. `name` is absent if it concerns the whole file. */
  warnings: { name?: string; message: string }[];
}

/** Reads a client's file. Rejects with `CONFIG_INVALID` if none of it can be read. */
export async function readClientFile(
  { client, scope, path, source }: Omit<ClientFile, 'client'> & Partial<ClientFile>,
  desktop: Desktop,
): Promise<ClientServers> {
  const openFolder = join(desktop.home, OPEN_FOLDER);
  const options = {
    homeFolder: desktop.home,
    ...(scope === 'user'
      ? { workspaceFolder: openFolder, workingDirectory: openFolder }
      : { workingDirectory: desktop.folder }),
  };
  const config =
    source === undefined
      ? await loadConfig(path, options)
      : parseConfig(source, { ...options, file: path });
  const servers: ClientServers = { entries: [], left: [], gateways: [], warnings: [] };
  const isGoose = client ? client.name === 'goose' && scope === 'user' : GOOSE_FILE.test(path);
  const warn = (message: string) => void servers.warnings.push({ message });
  const secrets = isGoose ? await readGooseSecrets(path, warn) : new Map();
  const title = client?.title ?? 'its client';
  const needsFolder = `It depends on the folder that ${title} has open.`;

  for (const entry of config.extensions) {
    const { name, type } = entry;
    if (isOwnGateway(entry)) servers.gateways.push(name);
    else if (isGoose && ['builtin', 'platform', 'frontend'].includes(type))
      servers.left.push({ name, reason: 'It is a part of Goose.' });
    else if (JSON.stringify(entry).includes(OPEN_FOLDER))
      servers.left.push({ name, reason: needsFolder });
    else servers.entries.push(withGooseSecrets(entry, secrets));
  }
  const has = (entries: { name: string }[], name: string) => entries.some((it) => it.name === name);
  // An entry's fault comes before its warnings.
  for (const { extension: name, message } of config.problems) {
    if (name === undefined || has(servers.entries, name)) servers.warnings.push({ name, message });
    else if (!has(config.extensions, name) && !has(servers.left, name))
      servers.left.push({ name, reason: message.includes(OPEN_FOLDER) ? needsFolder : message });
  }
  const settings = [
    ...Object.keys(config.sections),
    ...(config.searchPaths.length > 0 ? ['search_paths'] : []),
  ];
  if (settings.length > 0)
    warn(
      `${path}: only servers are imported, so copy these to the config yourself: ${settings.join(', ')}.`,
    );
  for (const included of config.includes ?? []) {
    if (existsSync(included))
      warn(
        `${path}: the values in ${included} are copied. Toolyard will not see later changes to that file.`,
      );
  }
  return servers;
}
