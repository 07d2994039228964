import { messageOf, ToolyardError } from '@toolyard/core';
import { rootCause } from './root-cause.js';

/** `UNAVAILABLE`, with the reason behind a failure of `fetch` and nothing of the request. */
export function requestError(lead: string, error: unknown): ToolyardError {
  // A TypeError with no cause is about the request itself, and quotes the header or URL at fault.
  if (error instanceof TypeError && error.cause === undefined) {
    return new ToolyardError('UNAVAILABLE', `${lead}: the request could not be made.`);
  }
  const reason = messageOf(rootCause(error)).replace('\0', '@').replace(/\.$/, '');
  return new ToolyardError('UNAVAILABLE', `${lead}: ${reason}.`, { cause: error });
}
