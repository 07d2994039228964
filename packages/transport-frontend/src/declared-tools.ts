import type { Tool } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import type { Ui } from './ui.js';
import { sameCaller } from './ui-binding.js';
import type { InstanceUis } from './ui-registry.js';

/** One instance's tools: the config's, and those that its UIs declare or did until just now. */
export class DeclaredTools {
  /** Each with what cancels its expiry. */
  readonly #departed = new Map<Ui, () => void>();
  #reported: string;

  constructor(
    private readonly uis: InstanceUis,
    private readonly configured: readonly Tool[],
    private readonly changed: () => void,
  ) {
    this.#reported = JSON.stringify(this.list());
  }

  list(): Tool[] {
    const tools = [...this.configured];
    const taken = new Set(tools.map((tool) => tool.name));
    for (const ui of [...this.uis.present(), ...this.#departed.keys()]) {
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
      this.#departed.set(ui, startTimer(this.uis.waitMs, expire));
    } else {
      for (const old of this.#departed.keys()) {
        if (old.session === ui.session && sameCaller(old.caller, ui.caller)) this.#forget(old);
      }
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
