import type { Tool } from '@toolyard/core';
import { resolved, type Type } from './type-tree.js';

/** What is read of a tool to write its types. */
export type ToolDefinition = Pick<
  Tool,
  'name' | 'title' | 'description' | 'inputSchema' | 'outputSchema'
>;

/** Whether an empty object is refused, so that a call cannot leave its arguments out. */
export function needsMembers(input: Type, known = new Map<Type, boolean>()): boolean {
  const type = resolved(input);
  if (type.form === 'object') return type.members.some(({ required }) => required);
  if (!('parts' in type)) return false;
  const needs = (part: Type) => needsMembers(part, known);
  const answer =
    known.get(type) ?? (type.form === 'union' ? type.parts.every(needs) : type.parts.some(needs));
  known.set(type, answer);
  return answer;
}

export function descriptionOf({ description, title }: ToolDefinition): string {
  return description || title || '';
}
