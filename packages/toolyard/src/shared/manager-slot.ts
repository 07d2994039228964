import type { ConfiguredManager } from '../configured-manager.js';
import { openToolyard } from '../open-toolyard.js';
import type { ToolyardOptions } from '../options.js';
import { needsNewManager, withLatestCallbacks } from './option-changes.js';

/** Holds one manager, and brings it up to the latest options whenever it is asked for. */
export class ManagerSlot {
  #latest: ToolyardOptions = {};
  #running: { manager: ConfiguredManager; options: ToolyardOptions } | undefined;
  /** The start or update that is under way, which everyone who asks meanwhile shares. */
  #change: { options: ToolyardOptions; done: Promise<ConfiguredManager> } | undefined;

  offer(options: ToolyardOptions): void {
    this.#latest = options;
  }

  async get(): Promise<ConfiguredManager> {
    // A change to older options is its own callers' concern, whether it works or not.
    while (this.#change && this.#change.options !== this.#latest)
      await Promise.allSettled([this.#change.done]);
    if (this.#change) return this.#change.done;
    const options = this.#latest;
    if (this.#running?.options === options && !this.#running.manager.isClosed)
      return this.#running.manager;
    const done = this.#changeTo(options).finally(() => {
      this.#change = undefined;
    });
    this.#change = { options, done };
    return done;
  }

  async #changeTo(options: ToolyardOptions): Promise<ConfiguredManager> {
    const live = withLatestCallbacks(options, () => this.#running?.options ?? options);
    const running = this.#running;
    if (running && !running.manager.isClosed && !needsNewManager(running.options, options)) {
      await running.manager.adopt(live);
      running.options = options;
      return running.manager;
    }
    this.#running = undefined;
    // Two sets of servers at once might want the same port or file.
    await running?.manager.close();
    const manager = await openToolyard(live);
    this.#running = { manager, options };
    return manager;
  }
}
