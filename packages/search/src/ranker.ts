import { type ExtensionManager, messageOf } from '@toolyard/core';
import { withTimeout } from '@toolyard/core/timing';
import { finalChoice } from './final-choice.js';
import { IndexCache } from './keywords/index-cache.js';
import { pacer } from './pacer.js';
import { readRequest, textsOf } from './parts/read-request.js';
import type { FindOptions, SearchOptions } from './search-options.js';
import { SemanticIndex } from './semantic-index.js';
import { shortlist, type ToolMatch } from './shortlist.js';

const SHORTLIST_FOR_MODEL = 20;
// Of a longer query, the model sees only the parts that were ranked.
const MAX_FOR_MODEL = 25_000;

/** Gives the best tools for a query that has been checked and trimmed. */
export type Ranker = (query: string, limit: number, options: FindOptions) => Promise<ToolMatch[]>;

/** Makes the ranking of one search, which holds its indexes. */
export function createRanker(
  manager: Pick<ExtensionManager, 'listTools'>,
  { embedder, model, modelTimeoutMs = 30_000, onWarning }: SearchOptions,
): Ranker {
  const indexes = new IndexCache();
  const semantic = embedder && new SemanticIndex(embedder);

  return async (query, limit, { caller, session, signal }) => {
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
  };
}
