import type { Handlers, ListedTool } from './contract/index.js';
import type { Services } from './services.js';

/** What an open scope has set for one session. It holds for every request that names that session. */
export interface Conversation {
  readonly key: string;
  /** The keys of its extensions, unless it has all. */
  readonly extensions: ReadonlySet<string> | undefined;
  /** What its own instances get in place of the manager's. */
  readonly services: Partial<Services>;
  readonly fingerprint: string;
  /** As they were given, since they cannot be part of the fingerprint. */
  readonly handlers: Handlers | undefined;
  /** How many scopes have it open. */
  scopes: number;
  /** The array that it was last given, which is given again while its tools are the same. */
  lastTools?: readonly ListedTool[];
}
