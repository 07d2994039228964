import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Tool } from '@toolyard/core';
import { z } from 'zod';

/** A request, and the original name of the tool that serves it. */
export interface Query {
  query: string;
  tool: string;
}

/** The two data sets. */
export interface Data {
  toole: { tools: Tool[]; queries: Query[] };
  /** Real tools by server. */
  servers: Record<string, Tool[]>;
}

const tool = z
  .object({
    name: z.string(),
    description: z.string().nullish(),
    inputSchema: z.record(z.string(), z.unknown()).default({ type: 'object' }),
  })
  .transform(({ description, ...rest }) => ({ ...rest, description: description ?? undefined }));
const query = z.object({ query: z.string(), tool: z.string() });

export function readData(folder: string): Data {
  const read = (path: string) => readFileSync(join(folder, path), 'utf8').trim();
  return {
    toole: {
      tools: z.array(tool).parse(JSON.parse(read('toole/tools.json'))),
      queries: read('toole/queries.jsonl')
        .split('\n')
        .map((line) => query.parse(JSON.parse(line))),
    },
    servers: z.record(z.string(), z.array(tool)).parse(JSON.parse(read('mcp-tools/tools.json'))),
  };
}
