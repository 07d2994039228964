import {
  type PlatformContext,
  type PlatformTool,
  platformTool,
} from '@toolyard/transport-platform';
import { z } from 'zod';
import { checklistOf, type Item, itemSchema, statusSchema } from './checklist.js';

const MAX_ITEMS = 200;
const CHANGES = { readOnlyHint: false, openWorldHint: false };

export function todoTools(context: PlatformContext): PlatformTool[] {
  const text = z.string().trim().min(1).max(2000).describe('What is to be done');
  const output = z.object({ items: z.array(itemSchema) });
  return [
    platformTool({
      name: 'todo_read',
      title: 'Read the checklist',
      description: 'Shows the to-do checklist of this conversation, with the status of each item.',
      annotations: { readOnlyHint: true, openWorldHint: false },
      output,
      run: async (_, call) => ({ items: await checklistOf(context, call).read() }),
    }),
    platformTool({
      name: 'todo_write',
      title: 'Write the checklist',
      description: 'Replaces the whole to-do checklist. An empty list clears it.',
      annotations: { ...CHANGES, destructiveHint: true, idempotentHint: true },
      input: z.object({
        items: z.array(z.object({ text, status: statusSchema.default('pending') })).max(MAX_ITEMS),
      }),
      output,
      async run({ items }, call) {
        const numbered = items.map((item, index) => ({ id: index + 1, ...item }));
        return { items: await checklistOf(context, call).update(() => numbered) };
      },
    }),
    platformTool({
      name: 'todo_add',
      title: 'Add to the checklist',
      description: 'Adds one item to the end of the to-do checklist.',
      annotations: { ...CHANGES, destructiveHint: false, idempotentHint: false },
      input: z.object({ text }),
      output,
      run: async (args, call) => ({
        items: await checklistOf(context, call).update((items) => withItem(items, args.text)),
      }),
    }),
    platformTool({
      name: 'todo_update',
      title: 'Update a checklist item',
      description: 'Marks one item of the to-do checklist as pending, in progress or done.',
      annotations: { ...CHANGES, destructiveHint: false, idempotentHint: true },
      input: z.object({ id: z.int().describe('The number of the item'), status: statusSchema }),
      output,
      run: async ({ id, status }, call) => ({
        items: await checklistOf(context, call).update((items) => withStatus(items, id, status)),
      }),
    }),
  ];
}

function withItem(items: Item[], text: string): Item[] {
  if (items.length >= MAX_ITEMS) {
    throw new Error(`The checklist has ${MAX_ITEMS} items. Shorten it with todo_write.`);
  }
  return [...items, { id: items.length + 1, text, status: 'pending' }];
}

function withStatus(items: Item[], id: number, status: Item['status']): Item[] {
  if (!items.some((item) => item.id === id)) {
    throw new Error(`There is no item ${id}. See todo_read for the numbers.`);
  }
  return items.map((item) => (item.id === id ? { ...item, status } : item));
}
