import type { Caller } from '@toolyard/core';
import { authenticates, type GatewaySettings } from './options.js';
import { identityOf } from './protocol/messages.js';
import { REFUSED, RpcError } from './protocol/rpc-error.js';

/** A caller gets another place while it holds fewer than this many for each that is free. */
const HELD_PER_FREE = 9;
/** A caller with more than this part of the places cannot displace one with less. */
const MODEST_SHARE = 0.01;

/** A session, which gives its place up to a new one if nothing is using it. */
export interface Evictable {
  /** On the monotonic clock, and `undefined` while it is in use. */
  readonly idleSince: number | undefined;
  /** Must release its place. */
  end(): void;
}

type Place = { session: Evictable | undefined };

/** Limits what outlasts a request: sessions, subscription streams and calls that wait for input. */
export class SessionLimit {
  readonly #settings: () => GatewaySettings;
  readonly #byCaller = new Map<string, Set<Place>>();
  #open = 0;

  constructor(settings: () => GatewaySettings) {
    this.#settings = settings;
  }

  get open(): number {
    return this.#open;
  }

  /** Takes a place, from an idle session if need be, or throws. Returns the function that releases it. */
  acquire(caller: Caller, session?: Evictable): () => void {
    const identity = identityOf(caller);
    this.#makeRoom(identity);
    const places = this.#byCaller.get(identity) ?? new Set();
    const place = { session };
    this.#byCaller.set(identity, places.add(place));
    this.#open++;
    return () => {
      if (!places.delete(place)) return;
      this.#open--;
      if (places.size === 0) this.#byCaller.delete(identity);
    };
  }

  #makeRoom(identity: string): void {
    const settings = this.#settings();
    const { sessions = 1000, sessionsPerCaller } = settings.limits ?? {};
    const own = this.#byCaller.get(identity) ?? new Set();
    while (own.size >= (sessionsPerCaller ?? Number.POSITIVE_INFINITY)) {
      if (!endLongestIdle(own))
        throw full(`This caller has its limit of ${sessionsPerCaller}`, 'sessions_per_caller');
    }
    // With no authentication there is nobody to keep places for.
    const keepsReserve = authenticates(settings) && sessionsPerCaller === undefined;
    for (let free = sessions - this.#open; ; free = sessions - this.#open) {
      const leavesEnough = own.size === 0 || (free > 1 && own.size < HELD_PER_FREE * free);
      if (free > 0 && (leavesEnough || !keepsReserve)) return;
      if (this.#evict(own, Math.ceil(sessions * MODEST_SHARE))) continue;
      throw free > 0
        ? full(
            `The rest is kept for others, and this caller has its limit of ${own.size}`,
            'sessions',
          )
        : full(`The gateway has its limit of ${sessions}`, 'sessions');
    }
  }

  /** Whoever holds the most places pays first, so that one caller's churn costs only itself. */
  #evict(own: Set<Place>, modest: number): boolean {
    const others = [...this.#byCaller.values()].filter(
      (places) => places !== own && (own.size < modest || places.size > modest),
    );
    return [own, ...others].sort((a, b) => b.size - a.size).some(endLongestIdle);
  }
}

function endLongestIdle(places: Set<Place>): boolean {
  let longest: Evictable | undefined;
  for (const { session } of places) {
    const since = session?.idleSince;
    if (since !== undefined && since < (longest?.idleSince ?? Number.POSITIVE_INFINITY))
      longest = session;
  }
  longest?.end();
  return longest !== undefined;
}

function full(lead: string, field: string): RpcError {
  return new RpcError(REFUSED, `${lead} open sessions. End one, or raise gateway.limits.${field}.`);
}
