import type { ServerResponse } from 'node:http';
import type { CallerNow } from '../protocol/messages.js';

const RECHECK_MS = 15_000;

/**
 * Calls `end` once the token with which a stream was opened is no longer good. It finds that out
 * whenever the function that it returns is called, and by itself in between.
 */
export function whileAdmitted(
  response: ServerResponse,
  recheck: CallerNow,
  end: () => void,
): CallerNow {
  const check: CallerNow = async () => {
    const caller = await recheck();
    if (!caller) end();
    return caller;
  };
  const timer = setInterval(check, RECHECK_MS).unref();
  response.once('close', () => clearInterval(timer));
  return check;
}
