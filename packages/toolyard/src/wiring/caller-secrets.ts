import type { Config } from '@toolyard/config';
import type { SecretStore } from '@toolyard/core';
import { systemSecretStore } from '@toolyard/store-keyring';
import { readSection } from '../sections/read-section.js';
import { SECTIONS } from '../sections/table.js';

/** The place where a gateway with some config keeps its callers' secrets. */
export interface CallerSecrets {
  secrets: SecretStore;
  /** For people to read. */
  location(): Promise<string>;
  close?(): void | Promise<void>;
}

/** Opens that place and nothing else of the config. */
export async function openCallerSecrets(config: Config): Promise<CallerSecrets> {
  const secrets = systemSecretStore();
  const local = { secrets, location: () => secrets.location() };
  const raw = readSection(config, 'store');
  if (raw === undefined) return local;
  const section = await SECTIONS.store.load();
  const settings = section.parse(raw);
  if (settings?.secret_key == null) return local;
  const { callerSecrets = secrets, close } = await section.build(settings, { secrets });
  return { secrets: callerSecrets, location: async () => 'the shared store', close };
}
