import type { ExtensionStatus } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';

/** Longer than the check of a config takes, and soon enough to show a start that hangs. */
const HOLD_MS = 1000;

/**
 * Picks the changes of state that are worth a line. Every extension is `starting` while its config is
 * checked, also one that a command never runs, so that line waits for a sign that it really starts.
 */
export class StateChanges {
  /** What was last said of each instance that is not at rest. */
  readonly #last = new Map<string, ExtensionStatus>();
  readonly #held = new Map<string, { release(): void; cancel(): void }>();

  constructor(private readonly tell: (status: ExtensionStatus, time: Date) => void) {}

  add(status: ExtensionStatus): void {
    const { name, state, error, owner } = status;
    const key = JSON.stringify([name, owner]);
    const last = this.#last.get(key);
    if (last?.state === state && last.error?.message === error?.message) return;
    const held = owner ? undefined : this.#held.get(name);
    if ((state === 'idle' || state === 'stopped') && !error) {
      this.#last.delete(key);
      held?.cancel();
      // The cause of a failure stays the last line.
      if (last && !held && last.state !== 'failed') this.tell(status, new Date());
      return;
    }
    this.#last.set(key, status);
    held?.release();
    if (state === 'starting' && !last && !owner) this.#hold(status);
    else this.tell(status, new Date());
  }

  /** Notes that an extension has logged something, so it is running. */
  heardFrom(name: string): void {
    this.#held.get(name)?.release();
  }

  #hold(status: ExtensionStatus): void {
    const time = new Date();
    const cancel = (): void => {
      cancelTimer();
      this.#held.delete(status.name);
    };
    const release = (): void => {
      cancel();
      this.tell(status, time);
    };
    const cancelTimer = startTimer(HOLD_MS, release, { unref: true });
    this.#held.set(status.name, { release, cancel });
  }
}
