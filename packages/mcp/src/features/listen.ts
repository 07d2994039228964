import { isJsonObject, type JsonObject, messageOf } from '@toolyard/core';
import { askedWaitMs, backOffMs, settlesWithin, startTimer } from '@toolyard/core/timing';
import { rpcCodeOf } from '../session/rpc-error.js';
import type { Connection } from './connection.js';
import { declaredNotices } from './list-expiry.js';

const FIRST_PAUSE_MS = 250;
const LONGEST_PAUSE_MS = 30_000;
const ACKNOWLEDGE_PATIENCE_MS = 3000;

/** An open `subscriptions/listen`. */
export interface Listening {
  /** Resolves when the server has accepted it, and rejects if its first attempt fails. */
  accepted: Promise<void>;
  stop(): void;
}

/**
 * Keeps a subscription open. `onResumed` hears that notifications may have been missed, and
 * `onGranted` which of them the server sends from now on: none, while it is down.
 */
export function listen(
  { session, context }: Connection,
  notifications: JsonObject,
  onResumed: () => void,
  onGranted?: (notifications: JsonObject) => void,
): Listening {
  const stopped = new AbortController();
  let cancelPause: (() => void) | undefined;
  let failures = 0;

  function open(onAccepted: () => void, onFailed?: (error: unknown) => void): void {
    const openedAt = Date.now();
    let grantsNothing = false;
    const onAcknowledged = (granted: unknown) => {
      grantsNothing = isJsonObject(granted) && Object.keys(granted).length === 0;
      onGranted?.(isJsonObject(granted) ? granted : notifications);
      onAccepted();
    };
    const reopen = (error?: unknown) => {
      onGranted?.({});
      onFailed?.(error ?? new Error('The server ended the subscription at once.'));
      if (stopped.signal.aborted || session.endedBy || grantsNothing) return;
      if (error) context.log({ level: 'debug', logger: 'mcp', message: messageOf(error) });
      if (Date.now() - openedAt > LONGEST_PAUSE_MS) failures = 0;
      // A refusal is likely to be repeated, unlike a broken stream.
      if (rpcCodeOf(error) !== undefined) failures = Number.POSITIVE_INFINITY;
      const pauseMs = backOffMs(failures++, FIRST_PAUSE_MS, LONGEST_PAUSE_MS);
      cancelPause = startTimer(Math.max(pauseMs, askedWaitMs(error) ?? 0), () => open(onResumed));
    };
    session
      .request(
        'subscriptions/listen',
        { notifications },
        { signal: stopped.signal, onAcknowledged },
      )
      .then(() => reopen(), reopen);
  }

  const stop = () => {
    cancelPause?.();
    stopped.abort();
    session.endListeners.delete(stop);
  };
  session.endListeners.add(stop);
  return { accepted: new Promise(open), stop };
}

/** Asks a modern server to report changes to its lists, which older ones do unasked. */
export async function listenForListChanges(connection: Connection): Promise<void> {
  const { session, capabilities, context, expiry } = connection;
  const lists = declaredNotices(capabilities);
  if (lists.length === 0) return;
  const filter = Object.fromEntries(lists.map((list) => [`${list}ListChanged`, true]));
  const onResumed = () => {
    for (const list of lists) context[`${list}Changed`]();
  };
  const onGranted = (granted: JsonObject) =>
    expiry.announced(lists.filter((list) => granted[`${list}ListChanged`] === true));
  const accepted = listen(connection, filter, onResumed, onGranted).accepted.catch((error) => {
    if (session.endedBy) return;
    context.warn(`Changes to its lists may go unnoticed: ${messageOf(error)}`);
  });
  // On one ordered stream, the first list cannot overtake the subscription.
  if (session.pipe.hasPerRequestStream) await settlesWithin(ACKNOWLEDGE_PATIENCE_MS, accepted);
}
