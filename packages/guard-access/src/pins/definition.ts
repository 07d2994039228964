import { isJsonObject, type JsonObject, type ListedTool } from '@toolyard/core';
import { visibleTool } from '../invisible-text.js';

const PINNED_MEMBERS = ['title', 'description', 'inputSchema', 'outputSchema', 'annotations'];
const VERSIONED_NAME = /^([^@]+)@\d+\.\d+\.\d+(?:-[\w.-]{1,16})?$/;

/** What is pinned of a tool: all that a model or a retry policy is told about it. */
export function definitionOf(tool: ListedTool): JsonObject {
  const visible = visibleTool(tool, []);
  const members = PINNED_MEMBERS.filter((member) => visible[member] !== undefined);
  return Object.fromEntries(members.map((member) => [member, visible[member]]));
}

/**
 * By original name, the hidden tools that are one version of another, as `read@1.2.0` is of `read`,
 * each with that other's name. A server's word alone would let it add a tool under any name.
 */
export function versionsAmong(tools: readonly ListedTool[]): Map<string, string> {
  const versions = new Map<string, string>();
  for (const { originalName, _meta } of tools) {
    const base = VERSIONED_NAME.exec(originalName)?.[1];
    if (base && _meta?.['toolyard/hidden'] && _meta['toolyard/version_of'] === base)
      versions.set(originalName, base);
  }
  return versions;
}

/** JSON in which the order of members does not count. */
export function canonical(value: unknown, indent = 0): string {
  const sorted = (_key: string, member: unknown) =>
    isJsonObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1)))
      : member;
  return JSON.stringify(value ?? null, sorted, indent);
}
