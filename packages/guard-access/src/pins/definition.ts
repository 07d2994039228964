import { isJsonObject, type JsonObject, type ListedTool } from '@toolyard/core';
import { visibleTool } from '../invisible-text.js';

const PINNED_MEMBERS = ['title', 'description', 'inputSchema', 'outputSchema', 'annotations'];

/** What is pinned of a tool: all that a model or a retry policy is told about it. */
export function definitionOf(tool: ListedTool): JsonObject {
  const visible = visibleTool(tool, []);
  const members = PINNED_MEMBERS.filter((member) => visible[member] !== undefined);
  return Object.fromEntries(members.map((member) => [member, visible[member]]));
}

/** JSON in which the order of members does not count. */
export function canonical(value: unknown, indent = 0): string {
  const sorted = (_key: string, member: unknown) =>
    isJsonObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member;
  return JSON.stringify(value ?? null, sorted, indent);
}
