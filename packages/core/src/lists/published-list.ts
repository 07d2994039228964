import type { Entry } from '../config/entry.js';
import type { Services } from '../services.js';
import { type Listing, reuseUnchanged } from './listing.js';
import { saveListing } from './saved-lists.js';

/** The list that the catalog has of one extension. It outlasts connections, so calls route by it. */
export class PublishedList {
  listing: Listing | undefined;
  /** False when the listing serves only to route calls, and is left out of `listTools`. */
  offered = false;
  /** When `listTools` began to wait for it, on the monotonic clock. */
  expectedSince = 0;
  #entry: Entry | undefined;

  constructor(
    private readonly services: Services,
    private readonly onChange: () => void,
  ) {}

  /** How many tools `listTools` gets from it, if it is offered. */
  get toolCount(): number | undefined {
    if (!this.offered) return undefined;
    return this.listing?.tools.filter(
      ({ _meta }) => !_meta?.['toolyard/hidden'] && !_meta?.['toolyard/unavailable'],
    ).length;
  }

  /** Notes that a start has begun, for whose list `listTools` may wait. */
  expect(): void {
    this.expectedSince = performance.now();
  }

  /** Takes the list that an earlier run saved for a new config, if there is one. */
  restore(entry: Entry, saved: Listing | undefined): void {
    this.#entry = entry;
    this.#set(saved ?? (entry.enabled ? undefined : this.listing), entry.enabled);
  }

  /** Takes the list of a live connection, and saves it if it is new. */
  publish({ entry, listing }: { entry: Entry; listing: Listing | undefined }): void {
    if (!listing) return;
    // Instances that have an owner share their listings, so an unchanged one is the same already.
    const next = this.services.owner ? listing : reuseUnchanged(this.listing, listing);
    const changed = next !== this.listing || entry !== this.#entry;
    this.#entry = entry;
    if (changed) this.services.background.add(saveListing(entry, next, this.services));
    if (changed || !this.offered) this.#set(next, true);
  }

  withdraw(): void {
    if (this.offered) this.#set(this.listing, false);
  }

  #set(listing: Listing | undefined, offered: boolean): void {
    this.listing = listing;
    this.offered = offered && listing !== undefined;
    this.onChange();
  }
}
