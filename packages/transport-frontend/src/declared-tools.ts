import type { Tool } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import type { Ui } from './ui.js';
import type { UiRegistry } from './ui-registry.js';

/** One extension's tools: the config's, and those that its UIs declare or did until just now. */
export class DeclaredTools {
  /** Each with what cancels its expiry. */
  readonly #departed = new Map<Ui, () => void>();
  #reported: string;

  constructor(
    private readonly registry: UiRegistry,
    private readonly key: string,
    private readonly configured: readonly Tool[],
    private readonly changed: () => void,
  ) {
    this.#reported = JSON.stringify(this.list());
  }

  list(): Tool[] {
    const tools = [...this.configured];
    const taken = new Set(tools.map((tool) => tool.name));
    for (const ui of [...this.registry.of(this.key), ...this.#departed.keys()]) {
      tools.push(...ui.declares.filter((tool) => !taken.has(tool.name)));
      for (const tool of ui.declares) taken.add(tool.name);
    }
    return tools;
  }

  /** A UI that leaves keeps its tools for a while, so that a reload does not change the list. */
  update(ui: Ui, change: 'hello' | 'left'): void {
    if (change === 'left') {
      const expire = () => {
        this.#forget(ui);
        this.#report();
      };
      this.#departed.set(ui, startTimer(this.registry.waitMs, expire));
    } else {
      for (const old of this.#departed.keys()) if (old.session === ui.session) this.#forget(old);
    }
    this.#report();
  }

  close(): void {
    for (const ui of this.#departed.keys()) this.#forget(ui);
  }

  #forget(ui: Ui): void {
    this.#departed.get(ui)?.();
    this.#departed.delete(ui);
  }

  #report(): void {
    const now = JSON.stringify(this.list());
    if (now === this.#reported) return;
    this.#reported = now;
    this.changed();
  }
}
