import type { Config } from '@toolyard/config';
import type { ExtensionConfig, SecretStore } from '@toolyard/core';
import { ConfigChoice } from '../cli/config-choice.js';
import type { ClientFile } from './client-files.js';
import type { Desktop } from './clients.js';
import { readClientFile } from './read-client-file.js';
import { closestTo, stricterThan } from './restrictions.js';
import { type Identity, identityOf } from './server-identity.js';

/** The entries of a client's file, by whether a config can stand in for them. */
export interface ImportedEntries {
  /** Those that can be taken out of the file, each with its name in the config. */
  imported: { name: string; extension: string; warnings: string[] }[];
  /** Those that must stay. Each reason is one or more sentences. */
  left: { name: string; reason: string }[];
  /** The names of the entries that are Toolyard's gateway. */
  gateways: string[];
}

/**
 * Compares a client's file with a config as both are now, so an entry that was changed in either
 * since its import stays in the client. Rejects with `CONFIG_INVALID` if the file cannot be read.
 */
export async function importedEntries(
  file: ClientFile,
  config: Pick<Config, 'extensions'>,
  desktop: Desktop,
  secrets: Pick<SecretStore, 'get'>,
  choice = new ConfigChoice(),
): Promise<ImportedEntries> {
  const { entries, left, gateways, warnings } = await readClientFile(file, desktop);
  const { name: client, title } = file.client;
  const known: (Identity & { entry: ExtensionConfig })[] = [];
  for (const entry of config.extensions)
    known.push({ entry, ...(await identityOf(entry, secrets, desktop.environment)) });

  const imported: ImportedEntries['imported'] = [];
  for (const entry of entries) {
    const { name } = entry;
    const { key } = await identityOf(entry, secrets, desktop.environment);
    const twins = known.filter((it) => it.key === key || it.unconfined === key);
    const twin = closestTo(entry, twins);
    if (!twin) {
      const reason = `It was not imported, or has changed since. Run: ${choice.command('import', client)}`;
      left.push({ name, reason });
      continue;
    }
    const extension = twin.entry.name;
    const stricter = stricterThan(entry, twin.entry);
    const [unset] = twin.needs;
    if (stricter) {
      const reason = `It ${stricter} in ${title}, unlike "${extension}", which the gateway offers.`;
      left.push({ name, reason });
    } else if (unset && entry.enabled !== false) {
      left.push({ name, reason: `Toolyard lacks ${unset}. Run: toolyard secret set ${unset}` });
    } else {
      const lost = stricterThan(twin.entry, entry);
      // What the client does for it and Toolyard does not, such as a sandbox, ends now.
      const isAsImported = twin.key === key && twin.entry.enabled !== false;
      const said = warnings
        .filter((it) => isAsImported && it.name === name && it.message.includes(' is ignored'))
        .map(({ message }) => message);
      if (lost) said.push(`"${extension}" ${lost} in Toolyard, unlike "${name}" in ${title}.`);
      imported.push({ name, extension, warnings: said });
    }
  }
  return { imported, left, gateways };
}
