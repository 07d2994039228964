import type { Content, ToolResult } from '@toolyard/core';
import { exactNumber, stringifyJson } from '@toolyard/core/json';
import { truncateText } from '@toolyard/sdk';

/** One part of a result, in the form in which it is measured and paged. */
export interface Part {
  /** The type of its content, or `structuredContent`. */
  kind: string;
  /** The text itself for a text part, and JSON for any other. */
  text: string;
}

export const STRUCTURED = 'structuredContent';

/** The parts of a result in order, with `structuredContent` last. */
export function partsOf(result: ToolResult): Part[] {
  const { content, structuredContent } = result;
  const parts = content.map((item) => ({ kind: item.type, text: textOf(item) }));
  if (structuredContent === undefined) return parts;
  const text = exactNumber(result, STRUCTURED) ?? stringifyJson(structuredContent);
  return [...parts, { kind: STRUCTURED, text }];
}

/** What a part counts against the budget; never nothing, so that empty parts cannot be endless. */
export function sizeOf(part: Part): number {
  return Math.max(1, part.text.length);
}

/** At most `length` UTF-16 units from `start`, not ending in the middle of a character. */
export function sliceWhole(text: string, start: number, length: number): string {
  // A slice would keep the whole text alive for as long as the caller keeps its preview.
  return structuredClone(truncateText(text.slice(start), length));
}

function textOf(item: Content): string {
  return item.type === 'text' && typeof item.text === 'string' ? item.text : stringifyJson(item);
}
