import type { Guard } from './contract/guard.js';
import type { Host } from './contract/host.js';
import type { ManagerOptions } from './contract/manager-options.js';
import type { SecretStore, Store } from './contract/store.js';
import { EventHub } from './event-hub.js';
import { Redactor } from './redactor.js';
import { memorySecretStore, memoryStore } from './stores/memory-stores.js';
import { BackgroundWork } from './waiting.js';

/** What the parts of one manager share: its options with their defaults, and its channels. */
export interface Services {
  readonly options: ManagerOptions;
  readonly host: Host;
  readonly guards: readonly Guard[];
  readonly store: Store;
  readonly secrets: SecretStore;
  readonly workingDirectory: string;
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly listWaitMs: number;
  readonly redactor: Redactor;
  readonly events: EventHub;
  readonly background: BackgroundWork;
  /** The saved lists that are being read. */
  readonly savedReads: BackgroundWork;
  /** The connections that are opening. */
  readonly openings: BackgroundWork;
}

export function createServices(options: ManagerOptions, host: Host): Services {
  const redactor = new Redactor();
  return {
    options,
    host,
    guards: [...(options.guards ?? [])],
    store: options.store ?? memoryStore(),
    secrets: options.secrets ?? memorySecretStore(),
    workingDirectory: options.workingDirectory ?? globalThis.process?.cwd?.() ?? '/',
    environment: options.environment ?? globalThis.process?.env ?? {},
    listWaitMs: options.listWaitMs ?? 10_000,
    redactor,
    events: new EventHub(redactor),
    background: new BackgroundWork(),
    savedReads: new BackgroundWork(),
    openings: new BackgroundWork(),
  };
}
