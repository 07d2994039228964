import { memoryStore } from '@toolyard/core';
import { createSearch, type Embedder, type ToolSearch } from '@toolyard/search';
import { transformersEmbedder } from '@toolyard/search/transformers';
import type { Data, Query } from './data.js';
import { managerOf } from './manager-of.js';
import type { Figure } from './report.js';

type Rank = (query: string) => Promise<string[]>;

/** How well each kind of search finds the labelled tool of ToolE's queries. */
export async function* quality({ toole }: Data, semantic: boolean): AsyncGenerator<Figure> {
  const manager = await managerOf({ plugins: toole.tools });
  yield* score('keywords', rankBy(createSearch(manager)), toole.queries, 0.53);
  if (semantic) {
    const embedder = await transformersEmbedder({ store: memoryStore() });
    const onWarning = (message: string) => {
      throw new Error(message);
    };
    const fused = createSearch(manager, { embedder, onWarning });
    yield* score('keywords with embeddings', rankBy(fused), toole.queries, 0.68);
    yield* score('the embedder alone', await rankByCosine(embedder, toole), toole.queries);
  }
  await manager.close();
}

function rankBy(search: ToolSearch): Rank {
  return async (query) => (await search.find(query)).map(({ tool }) => tool.originalName);
}

async function rankByCosine(embedder: Embedder, { tools }: Data['toole']): Promise<Rank> {
  const passages = tools.map(
    ({ name, description }) => `${name.replace(/([a-z])([A-Z])|_/g, '$1 $2')}: ${description}`,
  );
  const vectors = (await embedder.embed(passages, 'tool')).map((vector) => Array.from(vector));
  return async (query) => {
    const [asked = []] = await embedder.embed([query], 'query');
    const cosines = vectors.map((vector) =>
      vector.reduce((sum, x, i) => sum + x * (asked[i] ?? 0), 0),
    );
    return tools
      .map(({ name }, index) => ({ name, cosine: cosines[index] ?? 0 }))
      .sort((a, b) => b.cosine - a.cosine)
      .map(({ name }) => name);
  };
}

async function* score(
  name: string,
  rank: Rank,
  queries: Query[],
  atLeast?: number,
): AsyncGenerator<Figure> {
  let gain = 0;
  let found = 0;
  for (const { query, tool } of queries) {
    const place = (await rank(query)).slice(0, 5).indexOf(tool);
    if (place < 0) continue;
    gain += 1 / Math.log2(place + 2);
    found++;
  }
  yield { name: `ToolE nDCG@5, ${name}`, value: gain / queries.length, atLeast };
  yield { name: `ToolE recall@5, ${name}`, value: found / queries.length };
}
