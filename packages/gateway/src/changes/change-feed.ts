import type { ExtensionManager, ExtensionState } from '@toolyard/core';

export type ListName = 'tools' | 'prompts' | 'resources';

/** A list that has changed, or a resource that has. */
export type Change = { list: ListName } | { uri: string; extension: string };

/** The manager's events as clients need them. The changes of one turn of the loop are told once. */
export class ChangeFeed {
  readonly listeners = new Set<(change: Change) => void>();
  readonly #changed = new Set<ListName>();
  readonly #stops: (() => void)[];

  constructor(manager: ExtensionManager) {
    const states = new Map<string, ExtensionState>(
      manager.status().map(({ name, state }) => [name, state]),
    );
    this.#stops = [
      manager.on('tools', () => this.#note('tools')),
      manager.on('prompts', () => this.#note('prompts')),
      manager.on('resources', ({ uri, extension }) =>
        uri === undefined ? this.#note('resources') : this.#tell({ uri, extension }),
      ),
      manager.on('status', ({ name, state }) => {
        if (state === 'starting' || state === 'restarting') return;
        const before = states.get(name);
        // One that was removed shows as stopped, and must not be remembered for good.
        if (state === 'stopped') states.delete(name);
        else states.set(name, state);
        if (!changesLists(before, state)) return;
        this.#note('prompts');
        this.#note('resources');
      }),
    ];
  }

  close(): void {
    for (const stop of this.#stops) stop();
  }

  #note(list: ListName): void {
    if (this.#changed.size === 0) {
      setImmediate(() => {
        const lists = [...this.#changed];
        this.#changed.clear();
        for (const each of lists) this.#tell({ list: each });
      });
    }
    this.#changed.add(list);
  }

  #tell(change: Change): void {
    for (const listener of this.listeners) listener(change);
  }
}

/** Falling idle, waking, and failing again leave the lists as they were. */
function changesLists(before: ExtensionState | undefined, now: ExtensionState): boolean {
  if (now === 'ready') return before !== 'idle';
  const wasUp = before === 'ready' || before === 'idle';
  return wasUp !== (now === 'idle');
}
