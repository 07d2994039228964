import { ToolyardError } from '@toolyard/core';
import { startTimer } from '@toolyard/core/timing';
import { FairQueue } from '@toolyard/sdk';
import type { Limits } from './limits.js';
import { Thread } from './thread.js';

const MOST_WAITING = 256;
const MOST_IDLE = 4;
const IDLE_MS = 60_000;

interface Waiter {
  party: string;
  scripts: number;
  /** Ends the wait: with an error, or else with a place. */
  settle(error?: unknown): void;
}

/** Lends threads to scripts, fairly between the parties that ask. */
export class ThreadPool {
  readonly #waiting = new FairQueue<Waiter>();
  readonly #held = new Map<string, number>();
  readonly #idle = new Map<Thread, NodeJS.Timeout>();
  #running = 0;

  async use<Value>(
    party: string,
    limits: Limits,
    signal: AbortSignal | undefined,
    work: (thread: Thread) => Promise<Value>,
  ): Promise<Value> {
    await this.#turn(party, limits, signal);
    let thread: Thread | undefined;
    try {
      thread = this.#takeIdle() ?? new Thread();
      return await work(thread);
    } finally {
      if (thread) this.#keep(thread);
      this.#count(party, -1);
      this.#admit();
    }
  }

  #turn(party: string, { scripts, waitMs }: Limits, signal?: AbortSignal): Promise<void> {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      const abort = (): void => waiter.settle(signal?.reason ?? new Error('Cancelled.'));
      const stopTimer = startTimer(waitMs, () => waiter.settle(tooMany()));
      const waiter: Waiter = {
        party,
        scripts,
        settle: (error) => {
          stopTimer();
          signal?.removeEventListener('abort', abort);
          this.#waiting.remove(waiter);
          if (error) reject(error);
          else resolve();
        },
      };
      signal?.addEventListener('abort', abort);
      this.#waiting.push(waiter);
      this.#admit();
      if (this.#waiting.size > MOST_WAITING) this.#waiting.evict()?.settle(tooMany());
    });
  }

  /**
   * A party gets a place while it holds fewer than are free. A script may wait long for a person,
   * so taking turns would not be enough: some places must be left for those who have none.
   */
  #admit(): void {
    const held = ({ party }: Waiter): number => this.#held.get(party) ?? 0;
    for (;;) {
      const [next] = this.#waiting
        .items()
        .filter((waiter) => held(waiter) < waiter.scripts - this.#running)
        .sort((a, b) => held(a) - held(b));
      if (!next) return;
      this.#count(next.party, 1);
      next.settle();
      // Its party's other scripts go behind those of the other parties.
      const others = this.#waiting.items().filter(({ party }) => party === next.party);
      for (const waiter of others) this.#waiting.remove(waiter);
      for (const waiter of others) this.#waiting.push(waiter);
    }
  }

  #count(party: string, change: number): void {
    const held = (this.#held.get(party) ?? 0) + change;
    this.#running += change;
    if (held > 0) this.#held.set(party, held);
    else this.#held.delete(party);
  }

  #takeIdle(): Thread | undefined {
    for (const [thread, timer] of [...this.#idle].reverse()) {
      clearTimeout(timer);
      this.#idle.delete(thread);
      if (thread.isUsable) return thread;
    }
    return undefined;
  }

  #keep(thread: Thread): void {
    const close = (): void => {
      this.#idle.delete(thread);
      thread.close();
    };
    if (!thread.isUsable || this.#idle.size >= MOST_IDLE) close();
    else this.#idle.set(thread, setTimeout(close, IDLE_MS).unref());
  }
}

function tooMany(): ToolyardError {
  const message = 'Too many scripts are running at once, so this one was not run. Try again later.';
  return new ToolyardError('QUOTA_EXCEEDED', message);
}
