import {
  type Caller,
  type ExtensionManager,
  type Model,
  messageOf,
  ToolyardError,
} from '@toolyard/core';
import { untilAborted, withTimeout } from '@toolyard/core/timing';
import type { Embedder } from './embedder.js';
import { finalChoice } from './final-choice.js';
import { IndexCache } from './keywords/index-cache.js';
import { pacer } from './pacer.js';
import { readRequest, textsOf } from './parts/read-request.js';
import { SemanticIndex } from './semantic-index.js';
import { shortlist, type ToolMatch } from './shortlist.js';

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

/** A search that follows a manager's tools as they change. */
export interface ToolSearch {
  /** The tools that fit a request, best first. */
  find(query: string, options?: FindOptions): Promise<ToolMatch[]>;
}

const MAX_QUERY = 200_000;
const SHORTLIST_FOR_MODEL = 20;
// Of a longer query, the model sees only the parts that were ranked.
const MAX_FOR_MODEL = 25_000;

/** Makes a search over a manager's tools. Keep it: it holds the index. */
export function createSearch(
  manager: Pick<ExtensionManager, 'listTools'>,
  { embedder, model, modelTimeoutMs = 30_000, onWarning }: SearchOptions = {},
): ToolSearch {
  const indexes = new IndexCache();
  const semantic = embedder && new SemanticIndex(embedder);

  async function rank(query: string, limit: number, { caller, session, signal }: FindOptions) {
    const index = indexes.of(await manager.listTools({ caller, session }));
    if (query === '' || index.tools.length === 0) return [];
    const pause = pacer(signal);
    const request = await readRequest(index, query, pause);
    const texts = textsOf(request);
    if (texts.length === 0) return [];
    const closenessTo = await semantic?.compare(texts, index.tools).catch((error: unknown) => {
      onWarning?.(`Searching by keywords alone, since the embedder failed: ${messageOf(error)}`);
      return undefined;
    });
    if (closenessTo && request.leftOut > 0) {
      onWarning?.(
        `The query is long, so ${request.leftOut} of its parts were read by keywords alone, and left out. Tools were ranked for its start, its end and the parts that matched best.`,
      );
    }
    const size = model ? Math.max(limit, SHORTLIST_FOR_MODEL) : limit;
    const matches = await shortlist(index, request, { size, closenessTo, pause });
    if (!model || matches.length < 2) return matches;
    const asked = query.length > MAX_FOR_MODEL ? texts.join('\n') : query;
    try {
      const chosen = await withTimeout(
        modelTimeoutMs,
        (stop) => finalChoice(model, asked, matches, stop),
        {
          signal,
          error: () => new Error(`no answer in ${modelTimeoutMs} ms`),
        },
      );
      return chosen.slice(0, limit);
    } catch (error) {
      if (signal?.aborted) throw error;
      onWarning?.(`The shortlist stands, since the model made no choice: ${messageOf(error)}`);
      return matches.slice(0, limit);
    }
  }

  return {
    async find(query, options = {}) {
      const { limit = 5, signal } = options;
      if (!Number.isInteger(limit) || limit < 1) {
        throw new ToolyardError(
          'INVALID_ARGUMENTS',
          `limit must be a whole number from 1, not ${limit}.`,
        );
      }
      if (query.length > MAX_QUERY) {
        throw new ToolyardError(
          'TOO_LARGE',
          `The query has ${query.length} characters. Shorten it to at most ${MAX_QUERY}.`,
        );
      }
      try {
        return await untilAborted(signal, rank(query.trim(), limit, options));
      } catch (cause) {
        if (!signal?.aborted) throw cause;
        throw new ToolyardError('CANCELLED', 'The search was cancelled.', { cause });
      }
    },
  };
}
