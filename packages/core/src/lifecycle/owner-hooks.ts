import type { Listing } from '../lists/listing.js';
import type { ToolyardError } from '../toolyard-error.js';
import type { Connection } from './connection.js';

/** What an instance that has an owner does besides. */
export interface OwnerHooks {
  /** Before a call or read: renews it if its owner's credentials have changed. Never rejects. */
  beforeUse(): Promise<void> | undefined;
  /** Before a list: the same, and it offers a saved list or tries a failed start again. */
  beforeList(): Promise<void>;
  /** Before a connection opens: reads the credentials, and waits for a place among the instances. */
  admit(connection: Connection): Promise<void>;
  /** True for a failure that may be gone at any moment, so that the next start need not back off. */
  isPassing(error: ToolyardError): boolean;
  released(): void;
  share(listing: Listing): Listing;
}
