import { startTimer } from '../timing/timers.js';
import { withTimeout } from '../timing/waits.js';
import { ToolyardError } from '../toolyard-error.js';
import type { Connection } from './connection.js';

const DEFAULT_PLACES = 100;
const LONGEST_WAIT_MS = 10_000;
/** How many starts of one caller may wait for a place. Only its sessions can be so many. */
const MOST_WAITING = 1000;

/** A connection that has a place, or wants one. */
interface Claim {
  readonly connection: Connection;
  /** The key of its caller, which all of that caller's sessions share. */
  readonly holder: string;
  /** True once it is up, until it is drained or closed. */
  isServing(): boolean;
  evict(): void;
}

/**
 * Keeps one extension to `max_instances` connections, each counted until its process is gone. The
 * sessions of one caller cannot crowd out other callers: they get nine tenths of the places at most,
 * and while they have more than a tenth, they are the first to make room.
 */
export class Places {
  readonly #taken = new Set<Claim>();
  /** How many of those each holder has. */
  readonly #held = new Map<string, number>();
  readonly #waiting = new Map<Claim, () => void>();
  #scheduled = false;

  constructor(private readonly limit: () => number | undefined) {}

  get count(): number {
    return this.#taken.size;
  }

  /** Resolves when the connection has a place, which it keeps until it is gone. */
  async take(claim: Claim): Promise<void> {
    const { connection, holder } = claim;
    connection.signal.throwIfAborted();
    if (this.#waiting.size === 0 && this.#hasRoom(this.#held.get(holder))) return this.#give(claim);
    const error = (): Error => this.#full(connection);
    if (this.#waiting.size >= MOST_WAITING) {
      const own = [...this.#waiting.keys()].filter((other) => other.holder === holder);
      if (own.length >= MOST_WAITING) throw error();
    }
    const given = new Promise<void>((resolve) => this.#waiting.set(claim, resolve));
    this.changed();
    const waitMs = Math.min(connection.entry.startupTimeoutMs, LONGEST_WAIT_MS);
    await withTimeout(waitMs, () => given, { signal: connection.signal, error }).finally(() =>
      this.#waiting.delete(claim),
    );
  }

  /** Notes that a place may have become free or idle. */
  changed(): void {
    if (this.#scheduled || this.#waiting.size === 0) return;
    this.#scheduled = true;
    // By then, the call that an instance was started for has taken hold of it.
    startTimer(0, () => {
      this.#scheduled = false;
      this.#serve();
    });
  }

  get #most(): number {
    return this.limit() ?? DEFAULT_PLACES;
  }

  #hasShareLeft(held = 0): boolean {
    return held < this.#most - Math.floor(this.#most / 10);
  }

  #hasRoom(held: number | undefined): boolean {
    return this.#taken.size < this.#most && this.#hasShareLeft(held);
  }

  #give(claim: Claim): void {
    this.#taken.add(claim);
    this.#held.set(claim.holder, this.#heldBy(claim) + 1);
    void claim.connection.gone.then(() => {
      this.#taken.delete(claim);
      if (this.#heldBy(claim) > 1) this.#held.set(claim.holder, this.#heldBy(claim) - 1);
      else this.#held.delete(claim.holder);
      this.changed();
    });
  }

  /** Gives out the free places, to those who hold fewest first, and makes room for the others. */
  #serve(): void {
    const count = (claim: Claim): number => this.#heldBy(claim);
    let spare: Claim[] | undefined;
    for (const [claim, resolve] of [...this.#waiting].sort(([a], [b]) => count(a) - count(b))) {
      if (claim.connection.signal.aborted) continue;
      if (this.#hasRoom(count(claim))) {
        this.#waiting.delete(claim);
        this.#give(claim);
        resolve();
        continue;
      }
      spare ??= this.#spare();
      const anyone = this.#hasShareLeft(count(claim));
      const index = spare.findIndex(({ holder }) => anyone || holder === claim.holder);
      const [victim] = index < 0 ? [] : spare.splice(index, 1);
      if (victim?.isServing() && !victim.connection.busy) victim.evict();
    }
  }

  /** The places that can be had, the best first: those being left, a crowd's, the least recently used. */
  #spare(): Claim[] {
    const leaving: Claim[] = [];
    const crowding: Claim[] = [];
    const others: Claim[] = [];
    const fairShare = Math.max(2, this.#most / 10);
    for (const claim of this.#taken) {
      if (claim.connection.signal.aborted) leaving.push(claim);
      else if (claim.isServing() && !claim.connection.busy)
        (this.#heldBy(claim) > fairShare ? crowding : others).push(claim);
    }
    const byUse = (a: Claim, b: Claim): number => a.connection.lastUsedAt - b.connection.lastUsedAt;
    return leaving.concat(crowding.sort(byUse), others.sort(byUse));
  }

  #heldBy({ holder }: Claim): number {
    return this.#held.get(holder) ?? 0;
  }

  #full({ entry }: Connection): ToolyardError {
    const message = `All instances of "${entry.config.name}" are busy. Try again, or raise its max_instances (${this.#most}).`;
    const details = { maxInstances: this.#most, retryAfterMs: 1000 };
    return new ToolyardError('UNAVAILABLE', message, { details });
  }
}
