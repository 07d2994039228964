import type { ServerResponse } from 'node:http';
import { startTimer } from '@toolyard/core/timing';
import type { CallerNow } from '../protocol/messages.js';

const RECHECK_MS = 15_000;

/** Verifies a request anew. `expiresAt` is when its token ends, if that is known. */
export type Recheck = CallerNow & { expiresAt?: number | undefined };

/**
 * Calls `end` once the token with which a stream was opened is no longer good. It finds that out
 * whenever the function that it returns is called, and by itself in between.
 */
export function whileAdmitted(
  response: ServerResponse,
  recheck: Recheck,
  end: () => void,
): CallerNow {
  const check: CallerNow = async () => {
    const caller = await recheck();
    if (!caller) end();
    return caller;
  };
  const timer = setInterval(check, RECHECK_MS).unref();
  const { expiresAt } = recheck;
  const cancelExpiry =
    expiresAt === undefined ? undefined : startTimer(expiresAt - Date.now(), end, { unref: true });
  response.once('close', () => {
    clearInterval(timer);
    cancelExpiry?.();
  });
  return check;
}
