import { monitorEventLoopDelay } from 'node:perf_hooks';
import type { ListedTool, Tool } from '@toolyard/core';
import { sleep } from '@toolyard/core/timing';
import { createSearch } from '@toolyard/search';
import MiniSearch from 'minisearch';
import { stem } from 'porter2';
import { STOP_WORDS } from '../../../packages/search/src/keywords/stop-words.js';
import type { Data } from './data.js';
import { managerOf } from './manager-of.js';
import { type Figure, median } from './report.js';

const SIDE = 100;
const QUERIES = 500;
const LONGEST_QUERY = 200_000;

/** Queries over 100 extensions of 100 tools, paired with MiniSearch, and the cost of one change. */
export async function* speed({ toole, servers }: Data): AsyncGenerator<Figure> {
  const pool = [...toole.tools, ...Object.values(servers).flat()];
  const lists: Record<string, Tool[]> = {};
  for (let n = 0; n < SIDE * SIDE; n++) {
    const tool = pool[n % pool.length];
    const name = `server${Math.floor(n / SIDE)}`;
    if (tool) lists[name] = [...(lists[name] ?? []), { ...tool, name: `${tool.name}_${n}` }];
  }
  const manager = await managerOf(lists);
  const tools = await manager.listTools();
  const baseline = miniSearchOf(tools);
  const search = createSearch(manager);
  yield { name: 'Tools indexed', value: tools.length, atLeast: SIDE * SIDE };
  const first = await timed(() => search.find('file'));

  const pairs: { ours: number; theirs: number }[] = [];
  const step = Math.ceil(toole.queries.length / QUERIES);
  for (const [index, { query }] of toole.queries.filter((_, n) => n % step === 0).entries()) {
    const theirs = () => timed(() => baseline.search(query).slice(0, 5));
    const before = index % 2 === 0 ? await theirs() : undefined;
    pairs.push({ ours: await timed(() => search.find(query)), theirs: before ?? (await theirs()) });
  }
  yield { name: 'Keyword query, median ms', value: median(pairs.map(({ ours }) => ours)) };
  yield { name: 'MiniSearch query, median ms', value: median(pairs.map(({ theirs }) => theirs)) };
  const ratio = median(pairs.map(({ ours, theirs }) => ours / theirs));
  yield { name: 'Keyword query / MiniSearch, median of pairs', value: ratio, atMost: 1.2 };

  const longest = toole.queries
    .map(({ query }) => query)
    .join(' ')
    .slice(0, LONGEST_QUERY);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(5);
  yield { name: 'The longest query allowed, ms', value: await timed(() => search.find(longest)) };
  await sleep(5);
  delay.disable();
  yield { name: 'Its longest hold on the event loop, ms', value: delay.max / 1e6 };

  const read = new Set<string>();
  const watched = createSearch({ listTools: async () => (await manager.listTools()).map(watcher) });
  const watcher = watching(read);
  await watched.find('file');
  read.clear();
  lists.server7 = (lists.server7 ?? []).map((tool) => ({
    ...tool,
    description: `New. ${tool.description}`,
  }));
  await manager.addExtension({ type: 'list', name: 'server7', revision: 2 });
  await watched.find('file');
  const again = await timed(() => search.find('file'));
  yield {
    name: 'Tools read again after one extension changed',
    value: read.size,
    atLeast: SIDE,
    atMost: SIDE,
  };
  yield { name: 'Reindexing that extension / indexing all', value: again / first };
  await manager.close();
}

/** MiniSearch at its fastest: the same stop words and stems, and neither prefixes nor fuzziness. */
function miniSearchOf(tools: readonly ListedTool[]): MiniSearch {
  const index = new MiniSearch({
    idField: 'name',
    fields: ['originalName', 'description'],
    processTerm: (term) => (STOP_WORDS.has(term.toLowerCase()) ? null : stem(term.toLowerCase())),
  });
  index.addAll(tools);
  return index;
}

/** Gives each tool a lasting twin that notes when its description is read. */
function watching(read: Set<string>): (tool: ListedTool) => ListedTool {
  const twins = new WeakMap<ListedTool, ListedTool>();
  return (tool) => {
    const twin = twins.get(tool) ?? {
      ...tool,
      get description() {
        read.add(tool.name);
        return tool.description;
      },
    };
    twins.set(tool, twin);
    return twin;
  };
}

async function timed(work: () => unknown): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
