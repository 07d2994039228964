import type {
  ExtensionManager,
  ExtensionState,
  ExtensionStatus,
  ManagerEvents,
  Owner,
} from '@toolyard/core';
import type { Asker } from '../protocol/messages.js';

export type ListName = 'tools' | 'prompts' | 'resources';

/** The login or the credentials for want of which an instance is down. */
export type Lack = NonNullable<ExtensionStatus['error']>['details'];

/** A list or a resource that has changed, or news of an instance of the listener's own. */
export type Change =
  | { list: ListName }
  | { uri: string; extension: string }
  | { status: ExtensionStatus }
  | { log: ManagerEvents['log'] };

type Listener = (change: Change) => void;

const EVERYONE = '';

/**
 * The manager's events as clients need them. Those of an instance that has an owner reach only that
 * owner's listeners. The changes of lists in one turn of the loop are told once.
 */
export class ChangeFeed {
  /** These two are by the key of an owner, or `EVERYONE`. */
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #changed = new Map<string, Set<ListName>>();
  /** How the last start of each instance ended, by its owner's key and its name. */
  readonly #settled = new Map<string, { state: ExtensionState; lack?: Lack }>();
  readonly #stops: (() => void)[];

  constructor(manager: ExtensionManager) {
    for (const { name, state } of manager.status()) this.#settled.set(EVERYONE + name, { state });
    this.#stops = [
      manager.on('tools', ({ owner }) => {
        this.#note(owner, 'tools');
        // With another credential it may have other prompts and resources too, and no status says so.
        if (owner) this.#note(owner, 'prompts', 'resources');
      }),
      manager.on('prompts', ({ owner }) => this.#note(owner, 'prompts')),
      manager.on('resources', ({ uri, extension, owner }) =>
        uri === undefined
          ? this.#note(owner, 'resources')
          : this.#tell(keyOf(owner), { uri, extension }),
      ),
      manager.on('status', (status) => this.#hearStatus(status)),
      manager.on('log', (log) => {
        // What a tenant's instance logs outside a call may be about any of its callers.
        if (log.owner?.id !== undefined && log.callId === undefined)
          this.#tell(keyOf(log.owner), { log });
      }),
    ];
  }

  /** Tells the listener what concerns this caller and session, until the function given is called. */
  listen(asker: Asker, listener: Listener): () => void {
    const keys = [EVERYONE, ...ownerKeysOf(asker)];
    for (const key of keys)
      this.#listeners.set(key, (this.#listeners.get(key) ?? new Set()).add(listener));
    return () => {
      for (const key of keys) {
        const listeners = this.#listeners.get(key);
        if (listeners?.delete(listener) && listeners.size === 0) this.#listeners.delete(key);
      }
    };
  }

  /** What the asker's instance lacks. While that is being tried again, it lacks what it did before. */
  lackOf({ name, state, error }: ExtensionStatus, asker: Asker): Lack {
    if (!isComingUp(state)) return error?.details;
    return ownerKeysOf(asker)
      .map((key) => this.#settled.get(key + name)?.lack)
      .find(Boolean);
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  #hearStatus(status: ExtensionStatus): void {
    const { name, state, owner, error } = status;
    if (isComingUp(state)) return;
    const key = keyOf(owner);
    const before = this.#settled.get(key + name);
    const lack = owner && error?.details;
    // One that was removed shows as stopped, and must not be remembered for good.
    if (state === 'stopped') this.#settled.delete(key + name);
    else this.#settled.set(key + name, { state, lack });
    if (changesLists(before?.state, state)) this.#note(owner, 'prompts', 'resources');
    // The tool to log in with comes and goes with what is lacking.
    if (JSON.stringify(lack) !== JSON.stringify(before?.lack)) this.#note(owner, 'tools');
    if (owner) this.#tell(key, { status });
  }

  #note(owner: Owner | undefined, ...lists: ListName[]): void {
    if (this.#changed.size === 0) {
      setImmediate(() => {
        const changed = [...this.#changed];
        this.#changed.clear();
        for (const [key, names] of changed) for (const list of names) this.#tell(key, { list });
      });
    }
    const key = keyOf(owner);
    this.#changed.set(key, new Set([...(this.#changed.get(key) ?? []), ...lists]));
  }

  #tell(key: string, change: Change): void {
    for (const listener of this.#listeners.get(key) ?? []) listener(change);
  }
}

function keyOf(owner: Owner | undefined): string {
  return owner ? JSON.stringify([owner.per, owner.tenant, owner.id, owner.session]) : EVERYONE;
}

/** The keys of the owners whose instances serve this caller and session. */
function ownerKeysOf({ caller: { tenant, id }, session }: Asker): string[] {
  return [
    keyOf({ per: 'tenant', tenant, id: tenant ? undefined : id }),
    keyOf({ per: 'caller', tenant, id }),
    keyOf({ per: 'session', tenant, id, session }),
  ];
}

function isComingUp(state: ExtensionState): boolean {
  return state === 'starting' || state === 'restarting';
}

/** Falling idle, waking, and failing again leave the lists as they were. */
function changesLists(before: ExtensionState | undefined, now: ExtensionState): boolean {
  if (now === 'ready') return before !== 'idle';
  const wasUp = before === 'ready' || before === 'idle';
  return wasUp !== (now === 'idle');
}
