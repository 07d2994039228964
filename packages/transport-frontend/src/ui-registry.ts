import type { Ui } from './ui.js';

/** Told of a UI that has come or changed its tools, or has left. */
export type UiRegistryListener = (ui: Ui, change: 'hello' | 'left') => void;

/** The UIs that are present on one bridge. */
export class UiRegistry {
  readonly #uis = new Set<Ui>();
  readonly #listeners = new Set<UiRegistryListener>();

  /** @param waitMs How long a UI that is absent is waited for. */
  constructor(readonly waitMs: number) {}

  /** Those of one extension, the newest first. */
  of(key: string): Ui[] {
    return [...this.#uis].filter((ui) => ui.key === key).reverse();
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

  /** Returns the function that stops listening. */
  listen(listener: UiRegistryListener): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}
