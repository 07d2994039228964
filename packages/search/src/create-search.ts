import { type ExtensionManager, ToolyardError } from '@toolyard/core';
import { untilAborted } from '@toolyard/core/timing';
import { lazyImport } from '@toolyard/sdk';
import type { FindOptions, SearchOptions } from './search-options.js';
import type { ToolMatch } from './shortlist.js';

/** A search that follows a manager's tools as they change. */
export interface ToolSearch {
  /** The tools that fit a request, best first. */
  find(query: string, options?: FindOptions): Promise<ToolMatch[]>;
}

const MAX_QUERY = 200_000;

/** Makes a search over a manager's tools. Keep it: it holds the index. */
export function createSearch(
  manager: Pick<ExtensionManager, 'listTools'>,
  stages: SearchOptions = {},
): ToolSearch {
  // Every host imports this package, and few of them search.
  const loadRanker = lazyImport(async () =>
    (await import('./ranker.js')).createRanker(manager, stages),
  );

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
        const ranking = loadRanker().then((rank) => rank(query.trim(), limit, options));
        return await untilAborted(signal, ranking);
      } catch (cause) {
        if (!signal?.aborted) throw cause;
        throw new ToolyardError('CANCELLED', 'The search was cancelled.', { cause });
      }
    },
  };
}
