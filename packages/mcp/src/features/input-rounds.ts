import {
  type CallContext,
  type ConnectContext,
  isJsonObject,
  type JsonObject,
} from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { sleep } from '@toolyard/core/timing';
import { META } from '../protocol/revisions.js';
import type { ClientSession, Origin } from '../session/client-session.js';
import { askHost } from '../session/host-requests.js';
import { malformed } from '../session/rpc-error.js';

const MAX_ROUNDS = 100;
const POLL_PAUSE_MS = 250;
/** What makes an `input_required` result pass for one of its method, on its way to a client. */
const CONTENT_OF: Readonly<Record<string, string>> = {
  'tools/call': 'content',
  'prompts/get': 'messages',
  'resources/read': 'contents',
};

/** Makes a request for a call, and resolves with its final result. */
export type Exchange = (
  method: string,
  params: JsonObject,
  origin: Origin & { call: CallContext },
) => Promise<JsonObject>;

/** On the modern revision a result may ask for input, and the request is then made again with it. */
export function exchangeOn(session: ClientSession, handlers: ConnectContext['handlers']): Exchange {
  if (!session.envelope) return (method, params, origin) => session.request(method, params, origin);

  async function answers(questions: unknown, call: CallContext): Promise<JsonObject> {
    const entries = isJsonObject(questions) ? Object.entries(questions) : [];
    if (entries.length === 0) {
      await sleep(POLL_PAUSE_MS);
      return {};
    }
    const answered: [string, JsonObject][] = [];
    // In turn, because a person answers one form at a time.
    for (const [key, question] of entries) {
      call.signal.throwIfAborted();
      answered.push([key, await askHost(handlers, isJsonObject(question) ? question : {}, call)]);
    }
    return { inputResponses: Object.fromEntries(answered) };
  }

  return async (method, params, origin) => {
    const relayed = origin.call.relay?.round;
    const member = relayed && CONTENT_OF[method];
    if (member) {
      const result = await session.request(method, { ...params, ...relayed }, origin);
      if (result.resultType !== 'input_required') return withoutEnvelope(method, result);
      const { resultType, inputRequests, requestState } = result;
      return { [member]: [], resultType, inputRequests, requestState };
    }
    let result = await session.request(method, params, origin);
    for (let round = 1; result.resultType === 'input_required'; round++) {
      const { inputRequests, requestState } = result;
      if (round > MAX_ROUNDS) throw malformed(method, `asks for input over ${MAX_ROUNDS} times`);
      const next = { ...params, ...(await answers(inputRequests, origin.call)) };
      if (typeof requestState === 'string') next.requestState = requestState;
      result = await session.request(method, next, origin);
    }
    return withoutEnvelope(method, result);
  };
}

/** Leaves out what belongs to this hop, so that a result is the same on every revision. */
function withoutEnvelope(method: string, answer: JsonObject): JsonObject {
  const { resultType, _meta, ...result } = answer;
  if (resultType !== 'complete' && resultType !== undefined) {
    throw malformed(method, `has the unknown resultType ${JSON.stringify(resultType)}`);
  }
  if (isJsonObject(_meta)) {
    const { [META.serverInfo]: _server, ...meta } = _meta;
    if (Object.keys(meta).length > 0) result._meta = meta;
  }
  return keepExactNumbers(answer, result);
}
