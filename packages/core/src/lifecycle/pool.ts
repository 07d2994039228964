import { type Entry, sameEntry } from '../config/entry.js';
import type { ListOptions, Owner } from '../contract/index.js';
import { SharedListings } from '../lists/shared-listings.js';
import { callerKey, ownerFor, ownerKey } from '../owners.js';
import type { Services } from '../services.js';
import { OwnedInstance, type Siblings } from './owned-instance.js';
import { Places } from './places.js';
import { isComingUp } from './state.js';

/** Instances that are not running are remembered with their lists, up to this many. */
const MOST_RESTING = 10_000;

/** The instances of one extension with `per`, by owner. */
export class Pool {
  readonly places = new Places(() => this.#entry.config.max_instances);
  readonly #owned = new Map<string, OwnedInstance>();
  readonly #siblings: Siblings;
  #entry: Entry;
  #sweepAtSize = MOST_RESTING;

  constructor(
    readonly per: Owner['per'],
    entry: Entry,
    shared: Omit<Siblings, 'places' | 'listings'>,
  ) {
    this.#entry = entry;
    this.#siblings = { ...shared, places: this.places, listings: new SharedListings() };
  }

  get all(): OwnedInstance[] {
    return [...this.#owned.values()];
  }

  /** The instance of the owner with this key, if there is one. */
  find(key: string): OwnedInstance | undefined {
    return this.#owned.get(key);
  }

  /** The instances of one caller or tenant, in all its sessions. */
  of(user: Omit<Owner, 'per'>): OwnedInstance[] {
    const key = callerKey(user);
    // The ids are compared first, which spares a key for nearly every instance.
    return this.all.filter(({ owner }) => owner.id === user.id && callerKey(owner) === key);
  }

  /** Makes the instance that serves these requests. It starts when it is used. */
  create(asker: ListOptions, own: Partial<Services>): OwnedInstance {
    if (this.#owned.size >= this.#sweepAtSize) this.#sweep();
    const owner = Object.freeze(ownerFor(this.per, asker));
    const owned = new OwnedInstance(this.#entry, owner, own, this.#siblings);
    this.#owned.set(ownerKey(owner), owned);
    return owned;
  }

  /** Takes the extension's config. If it has changed, each instance is replaced when it is next used. */
  follow(entry: Entry): void {
    const changed = !sameEntry(entry, this.#entry);
    this.#entry = entry;
    if (changed) for (const owned of this.all) owned.renew(entry);
  }

  /** Renews the instances that have failed, or whose secrets or credentials have changed. */
  async recheck(): Promise<void> {
    const checks = this.all.map(async (owned) => {
      const { state, connection, hooks } = owned.instance;
      owned.credentials.expire();
      if (state.name === 'failed' || (await connection?.variables.haveChanged())) owned.renew();
      else if (connection) await hooks?.beforeUse();
    });
    await Promise.all(checks);
  }

  /** Forgets an instance. Its calls in flight finish, unless its connections are closed. */
  remove(owned: OwnedInstance): void {
    void owned.instance.connection?.drain();
    this.#owned.delete(ownerKey(owned.owner));
    owned.remove();
  }

  /** Forgets the older half of the instances that are not running. */
  #sweep(): void {
    const resting = this.all
      .filter(({ instance }) => !instance.connection && !isComingUp(instance.state))
      .sort((a, b) => b.askedAt - a.askedAt);
    for (const owned of resting.slice(MOST_RESTING / 2)) this.remove(owned);
    this.#sweepAtSize = this.#owned.size + MOST_RESTING / 2;
  }
}
