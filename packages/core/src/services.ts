import type { Host, ManagerOptions, SecretStore, Store } from './contract/index.js';
import { EventHub } from './event-hub.js';
import { mergeParts, type Parts } from './parts.js';
import { Redactor } from './secrets/redactor.js';
import { memorySecretStore, memoryStore } from './stores/memory-stores.js';
import { BackgroundWork } from './waiting.js';

/** What the classes of one manager share: its options with their defaults, its parts and its events. */
export interface Services {
  readonly options: ManagerOptions;
  readonly host: Host;
  parts: Parts;
  readonly store: Store;
  readonly secrets: SecretStore;
  readonly workingDirectory: string;
  readonly environment: Readonly<Record<string, string | undefined>>;
  readonly listWaitMs: number;
  readonly redactor: Redactor;
  readonly events: EventHub;
  /** What closing has to wait for. */
  readonly background: BackgroundWork;
  /** The saved lists that are being read. */
  readonly savedListReads: BackgroundWork;
  /** The connections that are opening. */
  readonly starts: BackgroundWork;
  /** Which of the lists that reads are routed by have outlived the time that an extension gave. */
  readonly expiredLists: Set<'resources' | 'prompts'>;
  closed: boolean;
}

export function createServices(options: ManagerOptions, host: Host): Services {
  const redactor = new Redactor();
  return {
    options,
    host,
    parts: mergeParts([]),
    store: options.store ?? memoryStore(),
    secrets: options.secrets ?? memorySecretStore(),
    workingDirectory: options.workingDirectory ?? globalThis.process?.cwd?.() ?? '/',
    environment: options.environment ?? globalThis.process?.env ?? {},
    listWaitMs: options.listWaitMs ?? 10_000,
    redactor,
    events: new EventHub(redactor, options),
    background: new BackgroundWork(),
    savedListReads: new BackgroundWork(),
    starts: new BackgroundWork(),
    expiredLists: new Set(),
    closed: false,
  };
}
