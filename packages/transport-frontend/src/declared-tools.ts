import type { Tool } from '@toolyard/core';
import type { Roster } from './roster.js';
import type { Ui } from './ui.js';

/** One extension's tools: the config's, and those that its UIs declare or did until just now. */
export class DeclaredTools {
  readonly #departed = new Map<Ui, ReturnType<typeof setTimeout>>();
  #reported: string;

  constructor(
    private readonly roster: Roster,
    private readonly key: string,
    private readonly configured: readonly Tool[],
    private readonly changed: () => void,
  ) {
    this.#reported = JSON.stringify(this.list());
  }

  list(): Tool[] {
    const tools = [...this.configured];
    const taken = new Set(tools.map((tool) => tool.name));
    for (const ui of [...this.roster.of(this.key), ...this.#departed.keys()]) {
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
      this.#departed.set(ui, setTimeout(expire, this.roster.waitMs));
    } else {
      for (const old of this.#departed.keys()) if (old.session === ui.session) this.#forget(old);
    }
    this.#report();
  }

  close(): void {
    for (const ui of this.#departed.keys()) this.#forget(ui);
  }

  #forget(ui: Ui): void {
    clearTimeout(this.#departed.get(ui));
    this.#departed.delete(ui);
  }

  #report(): void {
    const now = JSON.stringify(this.list());
    if (now === this.#reported) return;
    this.#reported = now;
    this.changed();
  }
}
