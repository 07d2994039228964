import { identityKey, type ToolCall } from '@toolyard/core';
import { sleep } from '@toolyard/core/timing';

const SLOW_MS = 10;
/** A check also looks slow when the host was suspended during it. */
const LONGEST_PAUSE_MS = 250;

/** Follows a slow check with a pause for the same caller and extension, in which others are served. */
export class CheckPacer {
  readonly #pauses = new Map<string, Promise<unknown>>();

  /** What this call has to wait for before it is checked, if anything. */
  pauseFor(call: ToolCall): Promise<unknown> | undefined {
    return this.#pauses.size === 0 ? undefined : this.#pauses.get(keyOf(call));
  }

  checked(call: ToolCall, tookMs: number): void {
    if (tookMs < SLOW_MS) return;
    const key = keyOf(call);
    const pause = sleep(Math.min(tookMs, LONGEST_PAUSE_MS)).then(() => this.#pauses.delete(key));
    this.#pauses.set(key, pause);
  }
}

function keyOf({ caller, tool }: ToolCall): string {
  return identityKey(caller) + tool.extension;
}
