import { type ExtensionConfig, extensionKey } from '@toolyard/core';
import type { Endpoint } from '../endpoint.js';

type Entry = Pick<ExtensionConfig, 'name' | 'type'>;

/** The HTTP entries that stand beside this one, be they running, lazy or disabled. */
export function othersOf<Other extends Entry>(own: Endpoint, entries: readonly Other[]): Other[] {
  const key = extensionKey(own.name);
  const types = [own.type, 'streamable_http', 'legacy_sse'];
  return entries.filter(({ name, type }) => types.includes(type) && extensionKey(name) !== key);
}

/** Whether no other entry can have this URL. One with a variable in its `uri` may have any. */
export function isOnlyEntry(
  own: Endpoint,
  entries: readonly ExtensionConfig[] | undefined,
): boolean {
  const isElsewhere = ({ uri }: ExtensionConfig) => {
    if (typeof uri !== 'string' || uri.includes('$') || !URL.canParse(uri)) return false;
    const { origin, pathname, search } = new URL(uri);
    return origin + pathname + search !== own.url.href;
  };
  return entries !== undefined && othersOf(own, entries).every(isElsewhere);
}
