import { setTimeout as sleep } from 'node:timers/promises';
import type { JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import { type ClientRequest, isSameCaller } from '../protocol/messages.js';
import { hasEnded } from './task-forms.js';

const SHORTEST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;

/**
 * Tells a client of each change of a task, until that ends or is no longer the client's to see. It
 * looks at the manager's copy, because whoever waits for a task is also given its questions.
 */
export async function watchTask(
  first: JsonObject,
  request: ClientRequest,
  look: (request: ClientRequest) => Promise<JsonObject>,
  { tell, signal }: { tell(task: JsonObject): void; signal: AbortSignal },
): Promise<void> {
  try {
    for (let told = first; !hasEnded(told); ) {
      const wanted = Number(told.pollInterval ?? told.pollIntervalMs ?? LONGEST_PAUSE_MS);
      const pauseMs = Math.min(Math.max(wanted, SHORTEST_PAUSE_MS), LONGEST_PAUSE_MS);
      await sleep(pauseMs, undefined, { signal, ref: false });
      if (stringifyJson(await look(request)) === stringifyJson(told)) continue;
      // Only now, since this may ask a verifier. The guards then decide with the caller's present roles.
      const caller = await request.callerNow();
      if (!caller || !isSameCaller(caller, request.caller)) return;
      told = await look({ ...request, caller });
      if (!signal.aborted) tell(told);
    }
  } catch {
    // Notices are optional. The client's next request about the task gets the reason.
  }
}
