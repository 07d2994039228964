import { join, resolve } from 'node:path';
import { fileStore, toolyardHome } from '@toolyard/sdk/node';
import { systemSecretStore } from '@toolyard/store-keyring';
import { ConfiguredManager } from './configured-manager.js';
import { LockedEntries } from './locking/locked-entries.js';
import { BuiltSections } from './sections/built-sections.js';
import { signatureWithLocks } from './sections/lock-inputs.js';
import type { HostOptions } from './sections/table.js';
import { baseFolderOf, filesOf, readConfig, withOwnSse } from './wiring/config-source.js';

/** `createToolyard`, with what only the command line uses. */
export async function openToolyard(options: HostOptions): Promise<ConfiguredManager> {
  const asRead = options.watch
    ? signatureWithLocks(filesOf(options).map((file) => resolve(file)))
    : '';
  const read = await readConfig(options);
  const context = {
    baseFolder: baseFolderOf(options),
    configFiles: options.configFiles ?? filesOf(options),
    environment: options.environment ?? process.env,
    secrets: options.secrets ?? systemSecretStore(),
    store: options.store ?? fileStore(join(toolyardHome(), 'state')),
    ask: options.ask,
    services: options.services,
    workingDirectory: options.workingDirectory,
  };
  const sections = await BuiltSections.build(read, options, context);
  try {
    const config = await withOwnSse(read, sections, options);
    const locks = await LockedEntries.read(config, sections.get('lock'), context);
    return new ConfiguredManager(options, context, { config, sections, locks }, asRead);
  } catch (error) {
    await sections.close();
    throw error;
  }
}
