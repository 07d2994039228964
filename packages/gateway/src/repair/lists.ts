import { isJsonObject, type JsonObject } from '@toolyard/core';
import { DESCRIBED, resourceMembers } from './common-members.js';
import type { RepairLog } from './repair-log.js';
import { changed, flag, listOf, members, prose } from './rules.js';

const argumentMembers = members({ title: prose, description: prose, required: flag });

const promptMembers = members({
  ...DESCRIBED,
  arguments: listOf((value, note) => {
    if (typeof value === 'string') return { name: value };
    const isNamed = isJsonObject(value) && typeof value.name === 'string';
    return isNamed ? argumentMembers(value, note) : undefined;
  }),
});

const KINDS = {
  prompt: { key: 'name', repair: promptMembers },
  resource: { key: 'uri', repair: resourceMembers },
  template: { key: 'uriTemplate', repair: resourceMembers },
};

/** Items as MCP has them: the first of each name or URI, repaired, and without the manager's members. */
export function asListed(
  kind: keyof typeof KINDS,
  items: readonly JsonObject[],
  repairs: RepairLog,
): JsonObject[] {
  const { key, repair } = KINDS[kind];
  const listed = new Map<unknown, JsonObject>();
  for (const item of items) {
    if (listed.has(item[key])) continue;
    const repaired = repair(item, repairs.of(`a ${kind} that "${item.extension}" lists`));
    const name = repaired.name ?? item[key];
    listed.set(
      item[key],
      changed(repaired, { name, extension: undefined, originalName: undefined }),
    );
  }
  return [...listed.values()];
}
