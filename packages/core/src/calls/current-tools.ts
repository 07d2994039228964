import type { ListedTool } from '../contract/index.js';
import type { Core } from '../core.js';
import { sameItems } from '../json-object.js';
import type { Audience } from '../lifecycle/audience.js';

/** The tools that an audience may use, as its table has them now. */
export function currentTools(
  { views, services }: Core,
  audience: Audience,
): Promise<readonly ListedTool[]> {
  const { table, caller, conversation } = audience;
  const all = views.list(table, caller);
  if (!conversation?.extensions) return all;
  const { facade } = services.parts;
  return all.then((tools) => {
    const kept = tools.filter(({ name }) => {
      const route = table.routes.get(facade?.behind(name) ?? name);
      return route && audience.reaches(route);
    });
    const { lastTools } = conversation;
    conversation.lastTools =
      lastTools && sameItems(lastTools, kept) ? lastTools : Object.freeze(kept);
    return conversation.lastTools;
  });
}
