import type { Caller, Model } from '@toolyard/core';
import type { Embedder } from './embedder.js';

/** Which stages a search has beyond keywords. */
export interface SearchOptions {
  /** Fuses keywords with meaning. Default none. */
  embedder?: Embedder;
  /** Makes the final choice from the shortlist. Default none. */
  model?: Model;
  /** How long the final choice may take before the shortlist stands. Default 30,000. */
  modelTimeoutMs?: number;
  /** Told when the embedder or the model fails and the search goes on without it, or when a query is too long to embed all of it. */
  onWarning?: (message: string) => void;
}

/** Options of one query. */
export interface FindOptions {
  /** The most matches to give. Default 5. */
  limit?: number;
  /** Only the tools that this caller may use are searched. Default: the host. */
  caller?: Caller;
  /** The conversation, whose own tools are used too. Default none. */
  session?: string;
  /** Aborting rejects with `CANCELLED`. */
  signal?: AbortSignal;
}
