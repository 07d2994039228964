import {
  type Extension,
  isJsonObject,
  type JsonObject,
  type PromptResult,
  type Prompts,
} from '@toolyard/core';
import { RPC_CODE } from '../protocol/error-codes.js';
import { malformed, rpcCodeOf } from '../session/rpc-error.js';
import { allPages, usable } from './all-pages.js';
import type { Connection } from './connection.js';

const PROMPTS = {
  list: 'prompts',
  method: 'prompts/list',
  member: 'prompts',
  key: 'name',
} as const;

/** A server's prompts. */
export function promptsOf(connection: Connection): Prompts {
  const { exchange } = connection;
  return {
    list: async ({ signal }) => usable(await allPages(connection, PROMPTS, signal), 'name'),
    async get(name, args, call) {
      const result = await exchange('prompts/get', { name, arguments: args }, { call });
      if (!hasMessages(result)) throw malformed('prompts/get', 'has no list of messages');
      return result;
    },
  };
}

/** Completes arguments. 2024-11-05 has no capability for it, so every server is asked. */
export function completerOf({ exchange }: Connection): Extension['complete'] {
  return async (request, call) => {
    try {
      const { completion } = await exchange('completion/complete', { ...request }, { call });
      if (!isJsonObject(completion) || !Array.isArray(completion.values)) {
        throw malformed('completion/complete', 'has no list of values');
      }
      return { ...completion, values: completion.values.map(String) };
    } catch (error) {
      if (rpcCodeOf(error) === RPC_CODE.methodNotFound) return { values: [] };
      throw error;
    }
  };
}

function hasMessages(result: JsonObject): result is PromptResult {
  return Array.isArray(result.messages) && result.messages.every(isJsonObject);
}
