import { type CallContext, isJsonObject, type JsonObject, type Relay } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { sleep } from '@toolyard/core/timing';
import { META } from '../protocol/revisions.js';
import { withoutNullMembers } from '../session/absent-nulls.js';
import type { ClientSession } from '../session/client-session.js';
import { type HostRequests, readQuestion } from '../session/host-requests.js';
import { malformed } from '../session/rpc-error.js';
import type { Exchange } from './exchange.js';

const MAX_ROUNDS = 100;
const POLL_PAUSE_MS = 250;
/** What makes an `input_required` result pass for one of its method, on its way to a client. */
const CONTENT_OF: Readonly<Record<string, string>> = {
  'tools/call': 'content',
  'prompts/get': 'messages',
  'resources/read': 'contents',
};

/** On the modern revision a result may ask for input, and the request is then made again with it. */
export function exchangeInRounds(session: ClientSession, host: HostRequests): Exchange {
  /** Adds the ids of the URLs that the user accepts to `visits`. */
  async function answers(
    questions: unknown,
    call: CallContext,
    visits: string[],
  ): Promise<JsonObject> {
    const entries = questionsOf(questions);
    if (entries.length === 0) {
      await sleep(POLL_PAUSE_MS);
      return {};
    }
    const answered: [string, JsonObject][] = [];
    // In turn, because a person answers one form at a time.
    for (const [key, { method, params }] of entries) {
      call.signal.throwIfAborted();
      // This revision has no id for a URL, but hosts and older clients count on one.
      const elicitationId = params.mode === 'url' ? crypto.randomUUID() : undefined;
      const question = { method, params: elicitationId ? { ...params, elicitationId } : params };
      const answer = await host.ask(question, call);
      if (elicitationId && answer.action === 'accept') visits.push(elicitationId);
      answered.push([key, answer]);
    }
    return { inputResponses: Object.fromEntries(answered) };
  }

  return async (method, params, origin) => {
    const relayed = origin.call.relay?.round;
    const member = relayed && CONTENT_OF[method];
    if (member) {
      const result = await session.request(
        method,
        { ...params, ...withFitAnswers(relayed) },
        origin,
      );
      if (result.resultType !== 'input_required') return withoutEnvelope(method, result);
      const { resultType, requestState } = result;
      const inputRequests =
        result.inputRequests && Object.fromEntries(questionsOf(result.inputRequests));
      return { [member]: [], resultType, inputRequests, requestState };
    }
    const visits: string[] = [];
    let result = await session.request(method, params, origin);
    for (let round = 1; result.resultType === 'input_required'; round++) {
      const { inputRequests, requestState } = result;
      if (round > MAX_ROUNDS) throw malformed(method, `asks for input over ${MAX_ROUNDS} times`);
      const next = { ...params, ...(await answers(inputRequests, origin.call, visits)) };
      if (typeof requestState === 'string') next.requestState = requestState;
      result = await session.request(method, next, origin);
    }
    if (!result.isError) for (const elicitationId of visits) host.endVisit(elicitationId);
    return withoutEnvelope(method, result);
  };
}

/** A client's own answers pass through without their questions, so only nulls can be taken out. */
function withFitAnswers(round: NonNullable<Relay['round']>): JsonObject {
  if (!round.inputResponses) return round;
  const answers = Object.entries(round.inputResponses).map(([key, answer]) => [
    key,
    isJsonObject(answer) ? withoutNullMembers(answer) : answer,
  ]);
  return { ...round, inputResponses: Object.fromEntries(answers) };
}

export function questionsOf(
  inputRequests: unknown,
): [string, { method: unknown; params: JsonObject }][] {
  const entries = isJsonObject(inputRequests) ? Object.entries(inputRequests) : [];
  return entries
    .filter(([, question]) => question !== null)
    .map(([key, question]) => {
      const { method, params }: JsonObject = isJsonObject(question) ? question : {};
      return [key, { method, params: readQuestion(params) }];
    });
}

/** Leaves out what belongs to this hop, so that a result is the same on every revision. */
export function withoutEnvelope(method: string, answer: JsonObject): JsonObject {
  if (method === 'tools/call' && answer.resultType === 'task') return answer;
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
