import type { Extension } from '@toolyard/core';
import { settlesWithin, sleep } from '@toolyard/core/timing';
import type { ClientSession } from '../session/client-session.js';
import type { HostRequests } from '../session/host-requests.js';

const ANSWER_MS = 2000;
const PAUSE_MS = 100;
const ROUND_TRIPS = 10;

/**
 * A scope's instance starts for a request, which follows its first list at once. A server that was given
 * roots meanwhile may still be looking them up, as the official filesystem server does, and MCP gives
 * no sign of when it is done. So that list is held back for a moment.
 */
export function settlingRoots(
  listTools: Extension['listTools'],
  session: ClientSession,
  host: HostRequests,
): Extension['listTools'] {
  let isFirst = true;
  return async (options) => {
    const tools = await listTools(options);
    const asked = isFirst && host.gotRoots;
    isFirst = false;
    if (!asked) return tools;
    const settled = asked.then((gotRoots) =>
      gotRoots ? pause(session, options.signal) : undefined,
    );
    await settlesWithin(ANSWER_MS, settled);
    return tools;
  };
}

/** On a busy machine a pause alone may pass before the server has run at all. */
async function pause(session: ClientSession, signal: AbortSignal): Promise<void> {
  for (let trip = 0; trip < ROUND_TRIPS; trip++) {
    await sleep(PAUSE_MS / ROUND_TRIPS, signal);
    // An error is an answer too, and the end of the connection is reported elsewhere.
    await session.request('ping', {}, { signal }).catch(() => undefined);
  }
}
