import type { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { z } from 'zod';
import { counted, textResult } from '../tool-results.js';
import type { Memory } from './memory-file.js';
import type { MemoryFiles } from './memory-files.js';
import { labelSchema, scopeSchema, tagsSchema } from './recall-tools.js';
import { select, withText } from './selection.js';

const REMOVES = { readOnlyHint: false, destructiveHint: true, openWorldHint: false };
const categorySchema = labelSchema.describe('One category, or "*" for all of them');
const textSchema = z.string().regex(/\S/).optional();

/** Their arguments are strict: a misspelt filter that was dropped would widen what is removed. */
export function addRemovals(server: McpServer, files: MemoryFiles): void {
  async function remove(
    request: Parameters<MemoryFiles>[0],
    isGlobal: boolean | undefined,
    choose: (memories: Memory[]) => Memory[],
  ) {
    let count = 0;
    await files(request, isGlobal).update((memories) => {
      const chosen = new Set(choose(memories));
      count = chosen.size;
      return memories.filter((memory) => !chosen.has(memory));
    });
    const hint = count === 0 && !isGlobal ? ' For a global memory, set is_global.' : '';
    return textResult(`Removed ${counted(count, 'memory', 'memories')}.${hint}`);
  }

  server.registerTool(
    'remove_memory_category',
    {
      title: 'Forget a category',
      description:
        'Deletes all saved memories of a category, or those of them that have some tags.',
      inputSchema: z.strictObject({
        category: categorySchema,
        tags: tagsSchema.describe('Only memories that have all of these tags'),
        is_global: scopeSchema,
      }),
      annotations: { ...REMOVES, idempotentHint: true },
    },
    ({ is_global, ...selection }, request) =>
      remove(request, is_global, (memories) => select(memories, selection)),
  );

  server.registerTool(
    'remove_specific_memory',
    {
      title: 'Forget a memory',
      description: 'Deletes one saved memory by its text, or the memories that have some tags.',
      inputSchema: z.strictObject({
        category: categorySchema,
        data: textSchema.describe('The text of the memory, or a part that no other memory has'),
        memory_content: textSchema.describe('Another name for data'),
        tags: tagsSchema.describe('Only memories that have all of these tags'),
        is_global: scopeSchema,
      }),
      // Once the exact match is gone, the same text may be a part of another memory.
      annotations: { ...REMOVES, idempotentHint: false },
    },
    ({ is_global, data, memory_content, ...selection }, request) => {
      const text = data ?? memory_content;
      if (text === undefined && !selection.tags?.length) {
        throw new Error(
          'Give data or tags. To delete a whole category, use remove_memory_category.',
        );
      }
      return remove(request, is_global, (memories) => {
        const candidates = select(memories, selection);
        return text === undefined ? candidates : withText(candidates, text);
      });
    },
  );
}
