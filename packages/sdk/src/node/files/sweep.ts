import { stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { tolerate } from '../../error-code.js';
import { namesIn } from './drafts.js';
import { removeIfLeftover } from './leftovers.js';

const SWEEP_EVERY_MS = 3_600_000;
const NAMES_AT_ONCE = 1_000;
const FILES_AT_ONCE = 16;
const ENTRY = /^[\da-f]{40}\.json$/;

/**
 * Tidies a store's folder in the background, and leaves off if the process has nothing else to do.
 * No failure here concerns a caller: the next sweep tries again.
 */
export class Sweeper {
  #sweeps: Promise<unknown> | undefined;
  #isReading = false;

  constructor(
    private readonly folder: string,
    private readonly removeIfExpired: (path: string) => Promise<void>,
  ) {}

  /**
   * The first write begins a search for leftovers. One that expires also begins a search for expired
   * entries, unless some process has in the last hour.
   */
  async afterWrite(expires: boolean): Promise<void> {
    const isDue = expires && !this.#isReading && (await this.#claim().catch(() => false));
    if (this.#isReading || (this.#sweeps && !isDue)) return;
    // Writes that come together may all find the sweep due.
    this.#isReading = isDue;
    this.#sweeps = Promise.allSettled([this.#sweeps]).then(async () => {
      await Promise.allSettled([this.#sweep(isDue)]);
      if (isDue) this.#isReading = false;
    });
  }

  async #claim(): Promise<boolean> {
    const stamp = join(this.folder, 'swept');
    const last = await stat(stamp).catch(tolerate('ENOENT'));
    if (last && Math.abs(Date.now() - last.mtimeMs) < SWEEP_EVERY_MS) return false;
    await writeFile(stamp, '');
    return true;
  }

  async #sweep(readsEntries: boolean): Promise<void> {
    const entries: string[] = [];
    await giveWay();
    for await (const name of namesIn(this.folder)) {
      if (!ENTRY.test(name)) await Promise.allSettled([removeIfLeftover(join(this.folder, name))]);
      else if (entries.push(name) % NAMES_AT_ONCE === 0) await giveWay();
    }
    if (!readsEntries) return;
    // Processes that never live to finish a sweep must not all look at the same files.
    const start = Math.floor(Math.random() * entries.length);
    for (const [done, name] of entries.slice(start).concat(entries.slice(0, start)).entries()) {
      if (done % FILES_AT_ONCE === 0) await giveWay();
      // A file that cannot be understood stays, and is dealt with when its own key is used.
      await Promise.allSettled([this.removeIfExpired(join(this.folder, name))]);
    }
  }
}

/** Lets calls go first, and lets the process end. */
function giveWay(): Promise<void> {
  return pause(1, undefined, { ref: false });
}
