import { ToolyardError } from '@toolyard/core';
import type { Challenge } from './challenge.js';

/** The error for a credential that came in the `headers` of one call. */
export function callHeadersRefused(names: string[], challenge: Challenge): ToolyardError {
  return refused(`the ${names.join(' and ')} header of this call`, challenge);
}

/** The error for `${caller:…}` credentials, which neither a login nor the host can fix. */
export function callerKeysRefused(names: string[], challenge: Challenge): ToolyardError {
  return refused(`your credential ${names.join(' or ')}`, challenge, { refused: names });
}

function refused(what: string, { error }: Challenge, details?: { refused: string[] }) {
  const [code, advice] =
    error === 'insufficient_scope'
      ? (['FORBIDDEN', 'It does not allow this request. Give one that does.'] as const)
      : (['AUTH_REQUIRED', 'Check that it is right and has not expired.'] as const);
  return new ToolyardError(code, `The server refused ${what}. ${advice}`, { details });
}
