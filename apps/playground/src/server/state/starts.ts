import type { ExtensionManager, Owner } from '@toolyard/core';
import { instanceKey } from '../actor.js';
import type { ExtensionRow } from '../protocol.js';

type Start = Pick<ExtensionRow, 'readyAt' | 'lastCrash'>;

const MOST_KEPT = 10_000;

/** When each instance last started, and why it last crashed. A status has neither once it is ready. */
export class Starts {
  readonly #byInstance = new Map<string, Start>();

  constructor(manager: ExtensionManager) {
    manager.on('status', ({ name, owner, state, error }) => {
      const key = instanceKey(name, owner);
      const time = Date.now();
      const known = this.#byInstance.get(key);
      // While it is restarted again and again, the first reason is the crash and the rest follow from it.
      const hasCrashed = error && known?.readyAt !== undefined;
      const lastCrash = hasCrashed ? { ...error, time } : known?.lastCrash;
      this.#byInstance.delete(key);
      if (state === 'stopped') return;
      this.#byInstance.set(key, { readyAt: state === 'ready' ? time : undefined, lastCrash });
      const [oldest = key] = this.#byInstance.keys();
      if (this.#byInstance.size > MOST_KEPT) this.#byInstance.delete(oldest);
    });
  }

  of(name: string, owner?: Owner): Start {
    return this.#byInstance.get(instanceKey(name, owner)) ?? {};
  }
}
