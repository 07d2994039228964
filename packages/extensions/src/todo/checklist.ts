import { type CallContext, isJsonObject } from '@toolyard/core';
import type { PlatformContext } from '@toolyard/transport-platform';
import { z } from 'zod';

const VERSION = 1;
const KEPT_MS = 30 * 24 * 60 * 60 * 1000;

export const statusSchema = z.enum(['pending', 'in_progress', 'done']);
export const itemSchema = z.object({ id: z.int(), text: z.string(), status: statusSchema });
const savedSchema = z.object({ version: z.literal(VERSION), items: z.array(itemSchema) });

export type Item = z.infer<typeof itemSchema>;

/** The checklist that belongs to a call's project, tenant, caller and session. */
export function checklistOf(
  context: PlatformContext,
  { caller, session }: CallContext,
): { read(): Promise<Item[]>; update(change: (items: Item[]) => Item[]): Promise<Item[]> } {
  const owner = [context.workingDirectory, caller?.tenant, caller?.id, session ?? context.session];
  const key = `checklist/${JSON.stringify(owner)}`;
  return {
    read: async (): Promise<Item[]> => itemsIn(await context.store.get(key)),
    async update(change: (items: Item[]) => Item[]): Promise<Item[]> {
      const next = (saved: unknown) => ({ version: VERSION, items: change(itemsIn(saved)) });
      return (await context.store.update(key, next, { ttlMs: KEPT_MS })).items;
    },
  };
}

function itemsIn(saved: unknown): Item[] {
  if (saved === undefined) return [];
  const parsed = savedSchema.safeParse(saved);
  if (parsed.success) return parsed.data.items;
  throw new Error(
    isJsonObject(saved) && Number(saved.version) > VERSION
      ? 'This checklist was saved by a later Toolyard. Upgrade Toolyard, or use another session.'
      : 'The saved checklist is damaged. Use another session.',
  );
}
