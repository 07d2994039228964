import {
  type Extension,
  isJsonObject,
  type JsonObject,
  type PromptResult,
  type Prompts,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { RPC_CODE } from '../protocol/error-codes.js';
import { malformed, rpcCodeOf } from '../session/rpc-error.js';
import { allPages, usable } from './all-pages.js';
import type { Connection } from './connection.js';
import { listIn } from './list-in.js';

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
      const messages = listIn(result, 'messages', 'prompts/get').flatMap(onePartEach);
      return keepExactNumbers(result, { ...result, messages });
    },
  };
}

/** Completes arguments. 2024-11-05 has no capability for it, so every server is asked. */
export function completerOf({ exchange }: Connection): Extension['complete'] {
  return async (request, call) => {
    try {
      const { completion } = await exchange('completion/complete', { ...request }, { call });
      const values = isJsonObject(completion) && (completion.values ?? []);
      if (!isJsonObject(completion) || !Array.isArray(values)) {
        throw malformed('completion/complete', 'has no list of values');
      }
      return { ...completion, values: values.filter((value) => value !== null).map(String) };
    } catch (error) {
      if (rpcCodeOf(error) === RPC_CODE.methodNotFound) return { values: [] };
      throw error;
    }
  };
}

/** A message has one part, but servers also give it bare text or a list, as model APIs take them. */
function onePartEach(message: JsonObject): PromptResult['messages'] {
  const role = typeof message.role === 'string' ? message.role : 'user';
  const parts: unknown[] = [message.content ?? []].flat().filter((part) => part !== null);
  return parts.map((part) => {
    const content = isJsonObject(part) ? part : { type: 'text', text: String(part) };
    return keepExactNumbers(message, { ...message, role, content });
  });
}
