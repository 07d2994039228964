import type { ExtensionManager } from '@toolyard/core';
import type { ExtensionRow } from '../protocol.js';

type Start = Pick<ExtensionRow, 'readyAt' | 'lastCrash'>;

/** When each extension last started, and why it last crashed. A status has neither once it is ready. */
export class Starts {
  readonly #byName = new Map<string, Start>();

  constructor(manager: ExtensionManager) {
    manager.on('status', ({ name, state, error }) => {
      const time = Date.now();
      const known = this.#byName.get(name);
      // While it is restarted again and again, the first reason is the crash and the rest follow from it.
      const hasCrashed = error && known?.readyAt !== undefined;
      const lastCrash = hasCrashed ? { ...error, time } : known?.lastCrash;
      if (state === 'stopped') this.#byName.delete(name);
      else this.#byName.set(name, { readyAt: state === 'ready' ? time : undefined, lastCrash });
    });
  }

  of(name: string): Start {
    return this.#byName.get(name) ?? {};
  }
}
