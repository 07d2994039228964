import { isJsonObject, type JsonObject, type ResourceResult, type Resources } from '@toolyard/core';
import { RPC_CODE } from '../protocol/error-codes.js';
import { malformed, rpcCodeOf } from '../session/rpc-error.js';
import { allPages, usable } from './all-pages.js';
import type { Connection } from './connection.js';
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
    try {
      const paged = { list: 'resources', method, member, key } as const;
      return usable(await allPages(connection, paged, signal), key);
    } catch (error) {
      // One capability covers both lists, and many servers have only one of them.
      if (rpcCodeOf(error) === RPC_CODE.methodNotFound) return [];
      throw error;
    }
  }

  return {
    list: ({ signal }) => list('resources/list', 'resources', 'uri', signal),
    listTemplates: ({ signal }) =>
      list('resources/templates/list', 'resourceTemplates', 'uriTemplate', signal),
    async read(uri, call) {
      const result = await exchange('resources/read', { uri }, { call });
      if (!hasContents(result)) throw malformed('resources/read', 'has no list of contents');
      return result;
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

function hasContents(result: JsonObject): result is ResourceResult {
  return Array.isArray(result.contents) && result.contents.every(isJsonObject);
}
