import { isJsonObject, ToolyardError } from '@toolyard/core';

export const FORMAT_VERSION = 1;

/** Only the operator can fix it, so a caller is not told why. */
export function unreadable(message: string): ToolyardError {
  const callerMessage = 'Stored credentials and logins cannot be used now.';
  return new ToolyardError('CONFIG_INVALID', message, { callerMessage });
}

/** Throws for an entry that a later release wrote, which must be neither guessed at nor replaced. */
export function refuseLaterVersion(stored: unknown, entry: string): void {
  if (!isJsonObject(stored) || !(Number(stored.version) > FORMAT_VERSION)) return;
  throw unreadable(`The store's entry ${entry} is from a later release. Upgrade Toolyard.`);
}
