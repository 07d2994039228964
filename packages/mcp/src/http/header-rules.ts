import { isSecretName } from '@toolyard/core/secrets';

/** The names of those headers that say who is calling. An idempotency key only sounds like one. */
export function credentialsAmong(headers: Readonly<Record<string, string>>): string[] {
  return Object.keys(headers).filter((name) => isSecretName(name) && !/idempotency/i.test(name));
}
