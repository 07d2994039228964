import { isJsonObject, type JsonObject, type ResourceResult, type Resources } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { allPages, usable } from './all-pages.js';
import type { Connection } from './connection.js';
import { listIn } from './list-in.js';
import { listen } from './listen.js';

/** A server's resources and templates. */
export function resourcesOf(connection: Connection): Resources {
  const { session, exchange, capabilities } = connection;
  const declared = capabilities.resources;

  async function list<Key extends string>(
    method: string,
    member: string,
    key: Key,
    signal: AbortSignal,
  ) {
    const paged = { list: 'resources', method, member, key } as const;
    return usable(await allPages(connection, paged, signal), key);
  }

  return {
    list: ({ signal }) => list('resources/list', 'resources', 'uri', signal),
    listTemplates: ({ signal }) =>
      list('resources/templates/list', 'resourceTemplates', 'uriTemplate', signal),
    async read(uri, call) {
      const result = await exchange('resources/read', { uri }, { call });
      const parts = listIn(result, 'contents', 'resources/read');
      const contents = parts.map((part) =>
        hasUri(part) ? part : keepExactNumbers(part, { ...part, uri }),
      );
      return keepExactNumbers(result, { ...result, contents });
    },
    ...(isJsonObject(declared) &&
      declared.subscribe === true && {
        subscribe: session.envelope ? byListening(connection) : bySubscribing(connection),
      }),
  };
}

function byListening(connection: Connection): Resources['subscribe'] {
  return async (uri, { signal }) => {
    signal.throwIfAborted();
    const { accepted, stop } = listen(connection, { resourceSubscriptions: [uri] }, () =>
      connection.context.resourcesChanged(uri),
    );
    signal.addEventListener('abort', stop);
    try {
      await accepted;
    } catch (error) {
      stop();
      throw error;
    } finally {
      signal.removeEventListener('abort', stop);
    }
    return async () => stop();
  };
}

function bySubscribing({ session }: Connection): Resources['subscribe'] {
  // The server keeps one subscription for a URI, so only the last to leave may end it.
  const subscribers = new Map<string, Set<symbol>>();
  return async (uri, { signal }) => {
    await session.request('resources/subscribe', { uri }, { signal });
    const subscriber = Symbol(uri);
    const all = subscribers.get(uri) ?? new Set();
    subscribers.set(uri, all.add(subscriber));
    return async () => {
      if (!all.delete(subscriber) || all.size > 0) return;
      subscribers.delete(uri);
      if (!session.endedBy) await session.request('resources/unsubscribe', { uri });
    };
  };
}

function hasUri(part: JsonObject): part is ResourceResult['contents'][number] {
  return typeof part.uri === 'string';
}
