import { type Entry, sameEntry } from '../config/entry.js';

interface Update {
  readonly entry: Entry;
  readonly controller: AbortController;
  readonly done: Promise<void>;
  readonly resolve: (outcome?: Promise<void>) => void;
}

/** The config that an extension is taking on, if any. A newer one cancels an older one. */
export class ConfigUpdates {
  #current: Update | undefined;

  constructor(private readonly onEnd: () => void) {}

  get pending(): Entry | undefined {
    return this.#current?.entry;
  }

  /** Settles as `apply` does or, if a newer config comes first, as that one's does. */
  run(entry: Entry, apply: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const older = this.#current;
    if (older && sameEntry(entry, older.entry)) return older.done;
    let resolve: Update['resolve'] = () => {};
    const done = new Promise<void>((settle) => {
      resolve = settle;
    });
    const update = { entry, controller: new AbortController(), done, resolve };
    this.#current = update;
    older?.resolve(done);
    older?.controller.abort();
    const applying = apply(update.controller.signal);
    const end = (): void => {
      resolve(applying);
      if (this.#current === update) this.#current = undefined;
      this.onEnd();
    };
    applying.then(end, end);
    return done;
  }

  cancel(reason: Error): void {
    const update = this.#current;
    this.#current = undefined;
    update?.controller.abort(reason);
  }
}
