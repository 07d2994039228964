import type { CallContext, JsonObject } from '@toolyard/core';
import type { Origin } from '../session/client-session.js';

/** Makes a request for a call, and resolves with its final result. */
export type Exchange = (
  method: string,
  params: JsonObject,
  origin: Origin & { call: CallContext },
) => Promise<JsonObject>;
