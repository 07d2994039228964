import type { Memory } from './memory-file.js';

/** Which memories are meant. Whatever is left out does not narrow the choice. */
export interface Selection {
  /** `*` is every category. */
  category?: string | undefined;
  /** A memory must have all of them. */
  tags?: readonly string[] | undefined;
  /** A memory must hold each of its words. */
  query?: string | undefined;
}

export function select(
  memories: Memory[],
  { category = '*', tags = [], query = '' }: Selection,
): Memory[] {
  const words = fold(query).split(/\s+/);
  return memories.filter((memory) => {
    if (category !== '*' && fold(memory.category) !== fold(category)) return false;
    if (!tags.every((tag) => hasTag(memory, tag))) return false;
    const text = fold([memory.category, memory.data, ...memory.tags].join('\n'));
    return words.every((word) => text.includes(word));
  });
}

/** Adds a memory or, if it is there already, its new tags. */
export function withMemory(memories: Memory[], added: Memory): Memory[] {
  const same = select(memories, { category: added.category }).find(
    ({ data }) => data === added.data,
  );
  const kept: Memory = same ?? { ...added, tags: [] };
  for (const tag of added.tags) if (!hasTag(kept, tag)) kept.tags.push(tag);
  return same ? memories : [...memories, kept];
}

/** The memories with exactly this text or, if there is none, the only one that contains it. */
export function withText(memories: Memory[], text: string): Memory[] {
  const exact = memories.filter(({ data }) => data === text);
  if (exact.length > 0) return exact;
  const partial = memories.filter(({ data }) => fold(data).includes(fold(text)));
  if (partial.length <= 1) return partial;
  throw new Error(
    `${partial.length} memories contain that text, so none was removed. Give the whole text of one.`,
  );
}

function hasTag(memory: Memory, tag: string): boolean {
  return memory.tags.some((own) => fold(own) === fold(tag));
}

function fold(text: string): string {
  return text.normalize().trim().toLowerCase();
}
