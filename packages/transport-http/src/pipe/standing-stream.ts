import type { JSONRPCMessage } from '@modelcontextprotocol/client';
import type { ConnectContext } from '@toolyard/core';
import { askedWaitMs, backOffMs, sleep } from '@toolyard/core/timing';
import {
  discardBody,
  mediaTypeOf,
  networkError,
  refetchLists,
  type StreamPosition,
} from '@toolyard/mcp/http';
import { retryAfterMs } from '@toolyard/sdk/http';
import { openedInTime } from './opened-in-time.js';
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

/** Keeps the GET stream of a session open until its signal aborts, if the server has one. */
export async function keepSessionStream(
  { wire, context, deliver }: StreamHost,
  exchange: Exchange,
  session: { tried(): void; renew(): Promise<void> },
): Promise<void> {
  const { signal } = exchange;
  const position: StreamPosition = {};
  let wasOpen = false;
  let askedMs = 0;

  const attempt = async (isFirst: boolean, own: Exchange, opened: () => void) => {
    const response = await wire.get(position, own).finally(session.tried);
    opened();
    const { status } = response;
    if (response.ok && mediaTypeOf(response) === EVENT_STREAM) {
      if (!isFirst && !position.lastEventId) refetchLists(context);
      wasOpen = true;
      await wire.read(response, position, deliver);
      return 'again';
    }
    await discardBody(response);
    askedMs = retryAfterMs(response.headers) ?? 0;
    if ((status >= 500 && status !== 501) || [408, 409, 429].includes(status)) return 'again';
    // Servers that have no such stream say 404 and 400 too.
    if (!wasOpen) return 'over';
    if (position.lastEventId) position.lastEventId = undefined;
    else if (exchange.session.id && [400, 404].includes(status)) await session.renew();
    return 'again';
  };

  for (let isFirst = true, failures = 0; !signal.aborted; isFirst = false, failures++) {
    const startedAt = Date.now();
    askedMs = 0;
    try {
      const next = await openedInTime(exchange, (own, opened) => attempt(isFirst, own, opened));
      if (next === 'over') return;
    } catch (error) {
      if (signal.aborted) return;
      askedMs = askedWaitMs(error) ?? askedMs;
      const { code, message } = networkError(error);
      context.log({ level: 'debug', message: `The stream of notices is down. ${message}` });
      if (!wasOpen && code !== 'UNAVAILABLE' && code !== 'OUTCOME_UNKNOWN') return;
      // Taking the stream up where it broke off would bring the same event again.
      if (code === 'TOO_LARGE') position.lastEventId = undefined;
    }
    if (Date.now() - startedAt > STEADY_MS) failures = 0;
    const delayMs = backOffMs(failures, FIRST_DELAY_MS, MAX_DELAY_MS);
    // An abort cuts the wait short, and ends the loop.
    await Promise.allSettled([sleep(Math.max(position.retryMs ?? 0, delayMs, askedMs), signal)]);
  }
}
