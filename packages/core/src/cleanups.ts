import { settlesWithin } from './timing/waits.js';
import { messageOf } from './toolyard-error.js';
import { SerialQueue } from './waiting.js';

/** A cleanup that hangs must not keep the others from running. */
const PATIENCE_MS = 15_000;

/** What has to be undone, last first. One that is deferred after the end runs at once. */
export class Cleanups {
  readonly #pending = new Set<{ run: () => unknown }>();
  readonly #queue = new SerialQueue();
  #ended = false;

  constructor(private readonly warn: (message: string) => void) {}

  get empty(): boolean {
    return this.#pending.size === 0;
  }

  defer(cleanup: () => unknown): () => void {
    const entry = { run: cleanup };
    this.#pending.add(entry);
    if (this.#ended) void this.run();
    return () => void this.#pending.delete(entry);
  }

  run(): Promise<void> {
    this.#ended = true;
    return this.#queue.run(async () => {
      for (const entry of [...this.#pending].reverse()) {
        if (this.#pending.delete(entry)) await this.attempt(entry.run);
      }
    });
  }

  async attempt(cleanup: () => unknown): Promise<void> {
    const running = (async () => cleanup())().catch((error) =>
      this.warn(`A cleanup failed: ${messageOf(error)}`),
    );
    if (!(await settlesWithin(PATIENCE_MS, running))) {
      this.warn(`A cleanup did not finish in ${PATIENCE_MS / 1000} s and was left behind.`);
    }
  }
}
