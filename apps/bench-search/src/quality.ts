import { memoryStore } from '@toolyard/core';
import { createSearch, type Embedder, type ToolSearch } from '@toolyard/search';
import { transformersEmbedder } from '@toolyard/search/transformers';
import type { Data, Query } from './data.js';
import { managerOf } from './manager-of.js';
import { type Figure, meanOf } from './report.js';
import { TASK_FORMS } from './task-forms.js';
import { WRITTEN_TASKS } from './written-tasks.js';

type Rank = (query: string) => Promise<string[]>;

/** How well each kind of search finds the labelled tools. `tuning` takes ToolE's other half. */
export async function* quality(
  data: Data,
  { semantic, tuning }: { semantic: boolean; tuning: boolean },
): AsyncGenerator<Figure> {
  const half = (queries: Query[]) => queries.filter((_, n) => n % 2 === (tuning ? 0 : 1));
  const [oneTool, twoTools] = [half(data.toole.queries), half(data.toole.twoToolQueries)];
  const toole = await managerOf({ plugins: data.toole.tools });
  const real = await managerOf(data.servers);
  const embedder = semantic
    ? strict(await transformersEmbedder({ store: memoryStore() }))
    : undefined;
  const kinds = [
    { name: 'keywords', embedder: undefined, gain: 0.53, recall: 0.7 },
    ...(embedder ? [{ name: 'with embeddings', embedder, gain: 0.68, recall: 0.8 }] : []),
  ];
  for (const { name, embedder, gain, recall } of kinds) {
    const rank = rankBy(createSearch(toole, { embedder }));
    yield* scoreToole(`one tool, ${name}`, rank, oneTool, { gain });
    yield* scoreToole(`two tools, ${name}`, rank, twoTools, { recall });
    yield* scoreWritten(name, rankBy(createSearch(real, { embedder })), data.prose);
  }
  if (embedder) {
    const rank = await rankByCosine(embedder, data.toole);
    yield* scoreToole('one tool, the embedder alone', rank, oneTool, {});
    yield* scoreToole('two tools, the embedder alone', rank, twoTools, {});
  }
  await Promise.all([toole.close(), real.close()]);
}

/** Search would go on by keywords if the embedder failed, and the figures would mislead. */
function strict(embedder: Embedder): Embedder {
  return {
    embed: (texts, kind) =>
      embedder.embed(texts, kind).catch((error: unknown) => {
        console.error(error);
        process.exit(1);
      }),
  };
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

async function* scoreToole(
  name: string,
  rank: Rank,
  queries: Query[],
  targets: { gain?: number; recall?: number },
): AsyncGenerator<Figure> {
  const gainAt = (places: number[]) => places.reduce((sum, at) => sum + 1 / Math.log2(at + 2), 0);
  const gains: number[] = [];
  const recalls: number[] = [];
  for (const { query, tools } of queries) {
    const found = (await rank(query)).slice(0, 5);
    const places = tools.map((tool) => found.indexOf(tool)).filter((place) => place >= 0);
    gains.push(gainAt(places) / gainAt([...tools.keys()]));
    recalls.push(places.length / tools.length);
  }
  yield { name: `ToolE nDCG@5, ${name}`, ...meanOf(gains), atLeast: targets.gain };
  yield { name: `ToolE recall@5, ${name}`, ...meanOf(recalls), atLeast: targets.recall };
}

/** The share of a task's steps that have a tool among the first five. */
async function* scoreWritten(name: string, rank: Rank, prose: string): AsyncGenerator<Figure> {
  for (const [form, write] of Object.entries(TASK_FORMS)) {
    const recalls: number[] = [];
    for (const steps of WRITTEN_TASKS) {
      const found = await rank(
        write(
          steps.map(([text]) => text),
          prose,
        ),
      );
      const served = steps.filter(([, tools]) => found.some((tool) => tools.test(tool)));
      recalls.push(served.length / steps.length);
    }
    yield { name: `Written tasks recall@5, ${form}, ${name}`, ...meanOf(recalls) };
  }
}
