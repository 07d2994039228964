import type { JSONRPCMessage, JSONRPCRequest } from '@modelcontextprotocol/client';
import { type ConnectContext, ToolyardError } from '@toolyard/core';
import { reasonOf } from '../network/network-error.js';
import { discard, mediaTypeOf } from '../network/read-body.js';
import { pause } from '../pause.js';
import type { StreamPosition } from './event-stream.js';
import { answers } from './messages.js';
import { readRefusal, refusalError } from './refusal.js';
import { EVENT_STREAM, type Exchange, type Wire } from './wire.js';

const FIRST_DELAY_MS = 200;
const MAX_DELAY_MS = 15_000;
const STEADY_MS = 5000;

/** What a stream of the server's own notices needs. */
export interface StreamHost {
  wire: Wire;
  context: ConnectContext;
  deliver(message: JSONRPCMessage): void;
}

/** Has every list fetched again, after a time in which notices of change may have been missed. */
export function catchUp(context: ConnectContext): void {
  context.toolsChanged();
  context.resourcesChanged();
  context.promptsChanged();
}

/** Keeps the GET stream of a session open (2025-11-25 and earlier), if the server has one. */
export function keepSessionStream(
  { wire, context, deliver }: StreamHost,
  exchange: Exchange,
  session: { tried(): void; renew(): Promise<void> },
): Promise<void> {
  const position: StreamPosition = {};
  let wasOpen = false;
  return keepOpen(context, exchange.signal, position, async (isFirst) => {
    const response = await wire.get(position, exchange).finally(session.tried);
    const { status } = response;
    if (response.ok && mediaTypeOf(response) === EVENT_STREAM) {
      if (!isFirst && !position.lastEventId) catchUp(context);
      wasOpen = true;
      for await (const message of wire.read(response, position)) deliver(message);
      return 'again';
    }
    await discard(response);
    if ((status >= 500 && status !== 501) || [408, 409, 429].includes(status)) return 'again';
    // Servers that have no such stream say 404 and 400 too.
    if (!wasOpen || (status !== 404 && status !== 400)) return 'over';
    if (position.lastEventId) position.lastEventId = undefined;
    else if (exchange.session.id) await session.renew();
    return 'again';
  });
}

/** Keeps a `subscriptions/listen` request open (2026-07-28), as one stream to the client. */
export async function keepSubscription(
  { wire, context, deliver }: StreamHost,
  request: JSONRPCRequest,
  exchange: Exchange,
): Promise<void> {
  let acknowledged = false;
  let refused: ToolyardError | undefined;
  await keepOpen(context, exchange.signal, {}, async () => {
    const response = await wire.post(request, exchange);
    if (!response.ok) {
      const error = refusalError(await readRefusal(response));
      if (acknowledged) throw error;
      refused = error;
      return 'over';
    }
    for await (const message of wire.read(response, {})) {
      if (answers(message, request)) {
        // A server that shuts down in good order ends the subscription with a result.
        if (acknowledged) return 'again';
        deliver({ ...message, id: request.id });
        return 'over';
      }
      const isAck = message.method === 'notifications/subscriptions/acknowledged';
      if (isAck && acknowledged) catchUp(context);
      else deliver(message);
      acknowledged ||= isAck;
    }
    return 'again';
  });
  if (refused) throw refused;
}

async function keepOpen(
  context: ConnectContext,
  signal: AbortSignal,
  position: StreamPosition,
  attempt: (isFirst: boolean) => Promise<'again' | 'over'>,
): Promise<void> {
  for (let isFirst = true, failures = 0; !signal.aborted; isFirst = false, failures++) {
    const startedAt = Date.now();
    try {
      if ((await attempt(isFirst)) === 'over') return;
    } catch (error) {
      if (signal.aborted) return;
      // Taking the stream up where it broke off would bring the same event again.
      if (error instanceof ToolyardError && error.code === 'TOO_LARGE') {
        position.lastEventId = undefined;
      }
      const message = `The stream of notices broke off, and will be reopened: ${reasonOf(error)}.`;
      context.log({ level: 'debug', message });
    }
    if (Date.now() - startedAt > STEADY_MS) failures = 0;
    const backOffMs = Math.min(FIRST_DELAY_MS * 2 ** failures, MAX_DELAY_MS);
    await pause(Math.max(position.retryMs ?? 0, backOffMs), signal);
  }
}
