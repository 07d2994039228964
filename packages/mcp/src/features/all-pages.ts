import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { RPC_CODE } from '../protocol/error-codes.js';
import type { ClientSession } from '../session/client-session.js';
import { malformed, rpcCodeOf } from '../session/rpc-error.js';
import type { Connection } from './connection.js';
import type { ListName } from './list-expiry.js';

const MAX_PAGES = 20_000;
const MAX_BARREN_PAGES = 100;

/** One of MCP's paged lists. */
export interface PagedList {
  list: ListName;
  method: string;
  /** The member of a page that holds its items. */
  member: string;
  /** The member of an item that tells it from the others. */
  key: string;
}

/** Every item of a list, once, from a server whose cursors may repeat or be empty. */
export async function allPages(
  { session, expiry, capabilities }: Connection,
  paged: PagedList,
  signal: AbortSignal,
): Promise<unknown[]> {
  const { list, method } = paged;
  try {
    return await expiry.timed(list, method, (onPage) => follow(session, paged, signal, onPage));
  } catch (error) {
    // Many servers declare a list that they lack, and any refusal will do for one that is not declared.
    const code = rpcCodeOf(error);
    if (code === RPC_CODE.methodNotFound || (code !== undefined && !capabilities[list])) return [];
    throw error;
  }
}

async function follow(
  session: ClientSession,
  { method, member, key }: PagedList,
  signal: AbortSignal,
  onPage: (page: JsonObject) => void,
): Promise<unknown[]> {
  const items: unknown[] = [];
  const seen = new Set<unknown>();
  const cursors = new Set<unknown>();
  const identify = (item: unknown) =>
    isJsonObject(item) && typeof item[key] === 'string' ? item[key] : JSON.stringify(item);
  let cursor: unknown;
  let barren = 0;
  for (let pages = 0; pages < MAX_PAGES; pages++) {
    let page: JsonObject;
    try {
      page = await session.request(method, pages === 0 ? {} : { cursor }, { signal });
    } catch (error) {
      // An empty cursor is a legal one, but some servers mean "no more" by it and refuse it.
      if (cursor === '' && rpcCodeOf(error) !== undefined) return items;
      throw error;
    }
    onPage(page);
    const listed = page[member] ?? (Object.values(page).some(Array.isArray) ? undefined : []);
    if (!Array.isArray(listed)) throw malformed(method, `has no list of ${member}`);
    cursor = page.nextCursor;
    if (pages === 0 && cursor === undefined) return listed;

    const fresh = listed.filter((item) => !seen.has(identify(item)));
    for (const item of fresh) {
      items.push(item);
      seen.add(identify(item));
    }
    barren = fresh.length === 0 ? barren + 1 : 0;
    const circling = barren > (cursors.has(cursor) ? 0 : MAX_BARREN_PAGES);
    if (cursor === undefined || circling) return items;
    cursors.add(cursor);
  }
  throw new ToolyardError(
    'TOO_LARGE',
    `The server's ${method} goes on past ${MAX_PAGES} pages. Configure it to offer less.`,
  );
}

/** The items that have a text as their `key`, each with a name. The others cannot be used. */
export function usable<Key extends string>(
  items: unknown[],
  key: Key,
): (JsonObject & Record<Key | 'name', string>)[] {
  const isUsable = (item: JsonObject): item is JsonObject & Record<Key | 'name', string> =>
    typeof item[key] === 'string' && typeof item.name === 'string';
  return items
    .filter(isJsonObject)
    .map((item): JsonObject => keepExactNumbers(item, { ...item, name: item.name ?? item[key] }))
    .filter(isUsable);
}
