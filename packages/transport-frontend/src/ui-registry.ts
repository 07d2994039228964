import type { Owner } from '@toolyard/core';
import type { Ui } from './ui.js';
import { belongsTo } from './ui-binding.js';

/** Told of a UI that has come or changed its tools, or has left. */
export type UiRegistryListener = (ui: Ui, change: 'hello' | 'left') => void;

/** The UIs of one instance of an extension. */
export interface InstanceUis {
  /** How long a UI that is absent is waited for. */
  readonly waitMs: number;
  /** Those that are there now, the newest first. */
  present(): Ui[];
  /** Returns the function that stops listening. */
  listen(listener: UiRegistryListener): () => void;
}

/** The UIs that are present on one bridge. */
export class UiRegistry {
  readonly #uis = new Set<Ui>();
  readonly #listeners = new Set<UiRegistryListener>();

  /** @param waitMs How long a UI that is absent is waited for. */
  constructor(readonly waitMs: number) {}

  of(key: string, owner: Owner | undefined): InstanceUis {
    const isOwn = (ui: Ui): boolean => ui.key === key && belongsTo(ui, owner);
    return {
      waitMs: this.waitMs,
      present: () => [...this.#uis].filter(isOwn).reverse(),
      listen: (listener) => {
        const own: UiRegistryListener = (ui, change) => isOwn(ui) && listener(ui, change);
        this.#listeners.add(own);
        return () => this.#listeners.delete(own);
      },
    };
  }

  hello(ui: Ui): void {
    this.#uis.add(ui);
    for (const listener of this.#listeners) listener(ui, 'hello');
  }

  leave(ui: Ui): void {
    if (!this.#uis.delete(ui)) return;
    ui.abandon('The UI reloaded or left');
    for (const listener of this.#listeners) listener(ui, 'left');
  }
}
