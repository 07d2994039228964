import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { textResult } from '../tool-results.js';
import type { Memory } from './memory-file.js';
import type { MemoryFiles } from './memory-files.js';
import { select, withMemory } from './selection.js';

const DEFAULT_LIMIT = 500;

export const labelSchema = z.string().trim().min(1).max(200);
export const tagsSchema = z.array(labelSchema).max(100).optional();
export const scopeSchema = z
  .boolean()
  .optional()
  .describe('True for the memories of all projects. Default false: those of this project');

export function addRemember(server: McpServer, files: MemoryFiles): void {
  server.registerTool(
    'remember_memory',
    {
      title: 'Remember',
      description: 'Saves a fact, preference or note under a category, for later conversations.',
      inputSchema: {
        category: labelSchema.describe('A short topic, such as "preferences" or "deployment"'),
        data: z.string().min(1).max(100_000).describe('What to remember'),
        tags: tagsSchema.describe('Words by which to find it again'),
        is_global: scopeSchema,
      },
      annotations: {
        readOnlyHint: false,
        destructiveHint: false,
        idempotentHint: true,
        openWorldHint: false,
      },
    },
    async ({ category, data, tags = [], is_global }, request) => {
      if (category === '*') throw new Error('"*" stands for all categories. Name one.');
      const file = files(request, is_global);
      await file.update((memories) => withMemory(memories, { category, data, tags }));
      const scope = is_global ? 'all projects' : 'this project';
      return textResult(`Remembered in "${category}" for ${scope}.`);
    },
  );
}

export function addRetrieve(server: McpServer, files: MemoryFiles): void {
  server.registerTool(
    'retrieve_memories',
    {
      title: 'Retrieve memories',
      description: 'Recalls saved memories by category, tags or words in them.',
      inputSchema: {
        category: labelSchema.optional().describe('One category. Default "*": all of them'),
        tags: tagsSchema.describe('Only memories that have all of these tags'),
        query: z.string().optional().describe('Only memories that hold all of these words'),
        is_global: z
          .boolean()
          .optional()
          .describe("True for only global memories, false for only this project's. Default both"),
        limit: z
          .int()
          .min(1)
          .optional()
          .describe(`The most to give, counted from the newest. Default ${DEFAULT_LIMIT}`),
      },
      outputSchema: {
        memories: z.array(
          z.object({
            category: z.string(),
            data: z.string(),
            tags: z.array(z.string()),
            is_global: z.boolean(),
          }),
        ),
        total: z.number(),
      },
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    async ({ is_global: scope, limit = DEFAULT_LIMIT, ...selection }, request) => {
      const read = async (is_global: boolean) => {
        if (scope === !is_global) return [];
        const memories = await files(request, is_global).read();
        return select(memories, selection).map(({ category, data, tags }) => ({
          category,
          data,
          tags,
          is_global,
        }));
      };
      const found = [...(await read(true)), ...(await read(false))];
      const memories = found.slice(-limit);
      const lines = memories.map(describe);
      if (found.length > limit)
        lines.push(`[${limit} of ${found.length}. Narrow the search, or raise limit.]`);
      return {
        ...textResult(lines.join('\n') || 'No memories match.'),
        structuredContent: { memories, total: found.length },
      };
    },
  );
}

function describe({ category, data, tags, is_global }: Memory & { is_global: boolean }): string {
  const labels = [category, ...(is_global ? ['(global)'] : []), ...tags.map((tag) => `#${tag}`)];
  return `[${labels.join(' ')}] ${data}`;
}
