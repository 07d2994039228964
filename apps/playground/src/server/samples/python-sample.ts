import type { ExtensionManager } from '@toolyard/core';
import type { Capabilities } from '../state/capabilities.js';
import type { Entries } from '../state/entries.js';

const NAME = 'python';
const TROUBLE =
  'uv is installed, but could not start the sample. Its first run downloads the mcp package, so connect to a network and check again. Activity has what uv said.';

/** Keeps the Python sample switched off, and not failed, for as long as the machine cannot run it. */
export class PythonSample {
  constructor(
    private readonly manager: ExtensionManager,
    private readonly entries: Entries,
    private readonly capabilities: Capabilities,
  ) {
    manager.on('status', ({ name, state }) => {
      if (name === NAME && state === 'ready') capabilities.uvTrouble = undefined;
    });
  }

  /** Switches it off if this batch of starts could not start it. */
  async settle(outcomes: readonly { name: string; ok: boolean }[]): Promise<void> {
    if (outcomes.some(({ name, ok }) => name === NAME && !ok)) await this.#switchOff();
  }

  /** Looks at the machine again, and starts the sample if what it lacked is there now. */
  async checkAgain(): Promise<void> {
    const wasLacking = this.capabilities.current.uv?.available === false;
    this.capabilities.uvTrouble = undefined;
    await this.capabilities.refresh();
    if (!wasLacking || !this.capabilities.current.uv?.available || !this.#isIn('stopped')) return;
    await this.manager.enableExtension(NAME).catch(() => this.#switchOff());
  }

  async #switchOff(): Promise<void> {
    if (!this.#isIn('failed')) return;
    this.capabilities.uvTrouble = TROUBLE;
    await this.manager.disableExtension(NAME);
  }

  /** Once the user has edited it, it is theirs, and its failures are shown as any other's. */
  #isIn(state: string): boolean {
    const status = this.manager.status().find(({ name }) => name === NAME);
    return status?.state === state && !this.entries.isFromPage(NAME);
  }
}
