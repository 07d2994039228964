import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Tool } from '@toolyard/core';
import { z } from 'zod';

/** A request, and the original names of the tools that it needs. */
export interface Query {
  query: string;
  tools: string[];
}

/** The two data sets. */
export interface Data {
  toole: { tools: Tool[]; queries: Query[]; twoToolQueries: Query[] };
  /** Real tools by server. */
  servers: Record<string, Tool[]>;
  /** A long text that asks for nothing: the licence of the real tools. */
  prose: string;
}

const tool = z
  .object({
    name: z.string(),
    description: z.string().nullish(),
    inputSchema: z.record(z.string(), z.unknown()).default({ type: 'object' }),
  })
  .transform(({ description, ...rest }) => ({ ...rest, description: description ?? undefined }));
const query = z.union([
  z.object({ query: z.string(), tools: z.array(z.string()) }),
  z
    .object({ query: z.string(), tool: z.string() })
    .transform(({ query, tool }) => ({ query, tools: [tool] })),
]);

export function readData(folder: string): Data {
  const read = (path: string) => readFileSync(join(folder, path), 'utf8').trim();
  const queriesIn = (path: string) =>
    read(path)
      .split('\n')
      .map((line) => query.parse(JSON.parse(line)));
  return {
    toole: {
      tools: z.array(tool).parse(JSON.parse(read('toole/tools.json'))),
      queries: queriesIn('toole/queries.jsonl'),
      twoToolQueries: queriesIn('toole/two-tool-queries.jsonl'),
    },
    servers: z.record(z.string(), z.array(tool)).parse(JSON.parse(read('mcp-tools/tools.json'))),
    prose: read('mcp-tools/LICENSE'),
  };
}
