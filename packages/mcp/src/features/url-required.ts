import { type CallContext, isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { RPC_CODE } from '../protocol/error-codes.js';
import type { ClientSession } from '../session/client-session.js';
import type { HostRequests } from '../session/host-requests.js';
import type { Exchange } from './exchange.js';

/** Accepting a URL is only consent to open it, so the first retry may come before the user is done. */
const MAX_RETRIES = 3;

/**
 * On 2025-11-25 a server may refuse a request until the user has visited some URLs. They are put to
 * the user like any question, and the request is made again, as it would be on 2026-07-28.
 */
export function exchangeWithVisits(session: ClientSession, host: HostRequests): Exchange {
  /** A client that is not served in rounds gets the error itself. */
  function mayAsk({ relay }: CallContext): boolean {
    if (relay && !relay.round) return false;
    const { elicitation } = relay?.capabilities ?? host.capabilities;
    return isJsonObject(elicitation) && isJsonObject(elicitation.url);
  }

  async function allAccepted(visits: JsonObject[], call: CallContext): Promise<boolean> {
    for (const visit of visits) {
      const question = { method: 'elicitation/create', params: { ...visit, mode: 'url' } };
      // Whatever keeps the user from answering, the server's error says what is needed.
      const [outcome] = await Promise.allSettled([host.ask(question, call)]);
      if (outcome.status === 'rejected' || outcome.value.action !== 'accept') return false;
    }
    return true;
  }

  const attempt = (retries: number, ...request: Parameters<Exchange>): Promise<JsonObject> =>
    session.request(...request).catch(async (error: unknown) => {
      const { call } = request[2];
      const visits = urlElicitationsOf(error);
      for (const { elicitationId } of visits) host.expectVisit(elicitationId, call);
      const mayRetry = visits.length > 0 && retries < MAX_RETRIES && mayAsk(call);
      if (!mayRetry || !(await allAccepted(visits, call))) throw error;
      call.signal.throwIfAborted();
      return attempt(retries + 1, ...request);
    });
  return (method, params, origin) => attempt(0, method, params, origin);
}

function urlElicitationsOf(error: unknown): JsonObject[] {
  const { rpcCode, rpcData } = (error instanceof ToolyardError && error.details) || {};
  if (rpcCode !== RPC_CODE.urlElicitationRequired || !isJsonObject(rpcData)) return [];
  return [rpcData.elicitations].flat().filter(isJsonObject);
}
