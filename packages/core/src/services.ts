import type {
  Handlers,
  Host,
  ManagerOptions,
  Owner,
  SecretStore,
  Store,
} from './contract/index.js';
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
  readonly callerSecrets: SecretStore;
  readonly handlers: Handlers | undefined;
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
  /** These two are set for an instance of an extension with `per`. */
  readonly owner?: Owner;
  readonly credentials?: { readonly values: ReadonlyMap<string, string | undefined> };
  closed: boolean;
}

export function createServices(options: ManagerOptions, host: Host): Services {
  const redactor = new Redactor();
  const secrets = options.secrets ?? memorySecretStore();
  return {
    options,
    host,
    parts: mergeParts([]),
    store: options.store ?? memoryStore(),
    secrets,
    callerSecrets: options.callerSecrets ?? secrets,
    handlers: options.handlers,
    workingDirectory: options.workingDirectory ?? globalThis.process?.cwd?.() ?? '/',
    environment: options.environment ?? globalThis.process?.env ?? {},
    listWaitMs: options.listWaitMs ?? 10_000,
    redactor,
    events: new EventHub(redactor, options),
    background: new BackgroundWork(),
    savedListReads: new BackgroundWork(),
    starts: new BackgroundWork(),
    closed: false,
  };
}

/**
 * The services of one instance or call of an extension, which has secrets of its own. All else is
 * inherited, so that it follows a change of the parts.
 */
export function innerServices(
  services: Services,
  extension: string,
  own: Partial<Services> = {},
): Services {
  const redactor = services.redactor.inner(extension);
  const events = services.events.inner(redactor, own.owner);
  return Object.assign(Object.create(services), own, { redactor, events });
}
