import type { CheckedEntry } from '../config/entry.js';
import type { Extension, Tool } from '../contract/index.js';
import { stringifyJson } from '../json/stringify-json.js';
import { sameItems } from '../json-object.js';
import { ToolyardError } from '../toolyard-error.js';
import { repairTools, selectTools } from './repair-tools.js';

/** What one extension offers, as last seen or as saved by an earlier run. */
export interface Listing {
  readonly tools: readonly Tool[];
  readonly unprefixed: boolean;
  readonly instructions?: string | undefined;
  readonly hasResources: boolean;
  readonly hasPrompts: boolean;
  /** Set when it holds only while the instance runs. */
  readonly live?: true;
}

/** Makes a listing of what an extension answered to `listTools`. */
export function readListing(
  listed: unknown,
  { info, resources, prompts }: Extension,
  { config, transport, parsed }: CheckedEntry,
  warn: (message: string) => void,
): Listing {
  if (!Array.isArray(listed))
    throw new ToolyardError('PROTOCOL', 'Its list of tools is not an array.');
  return {
    tools: selectTools(repairTools(listed, warn), config, warn),
    unprefixed: config.unprefixed ?? info?.unprefixed ?? transport.unprefixed?.(parsed) ?? false,
    instructions: typeof info?.instructions === 'string' ? info.instructions : undefined,
    hasResources: resources !== undefined,
    hasPrompts: prompts !== undefined,
    ...(config.per && info?.liveList && { live: true }),
  };
}

/** `next`, with the objects of `previous` wherever nothing changed: identity drives every memo. */
export function reuseUnchanged(previous: Listing | undefined, next: Listing): Listing {
  if (!previous) return next;
  const before = new Map(previous.tools.map((tool) => [tool.name, tool]));
  const tools = next.tools.map((tool) => {
    const old = before.get(tool.name);
    return old && stringifyJson(old) === stringifyJson(tool) ? old : tool;
  });
  const same =
    sameItems(tools, previous.tools) &&
    next.unprefixed === previous.unprefixed &&
    next.instructions === previous.instructions &&
    next.hasResources === previous.hasResources &&
    next.hasPrompts === previous.hasPrompts;
  return same ? previous : { ...next, tools };
}
