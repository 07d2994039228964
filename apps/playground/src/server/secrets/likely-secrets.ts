import type { ExtensionConfig } from '@toolyard/core';
import { isSecret } from '@toolyard/core/secrets';
import { maskEntry } from './mask-entry.js';
import { maskLiterals } from './mask-literals.js';
import { maskedSpots } from './masked-spots.js';

const LONG_ENOUGH = 8;
/** A word, path, address or media type, which results are full of. */
const ORDINARY =
  /^[a-z]{0,11}$|^(?:[.~]{0,2}|[a-z]:)[/\\]|^\w+:\/\/|^[\d.:]+\.\d+(?::\d+)?$|^(?:application|text)\//i;

/**
 * What a masked config hides, for masking wherever else it turns up. A config also hides short
 * words under a doubtful name, such as `SESSION=main`, which would garble every text if they were taken too.
 */
export function likelySecrets(original: unknown, masked: unknown): string[] {
  return maskedSpots(original, masked)
    .filter(({ secret, path, lead }) => {
      const isNamed = [String(path.at(-1)), lead].some((name) => isSecret(name, secret));
      return isNamed || secret.length >= LONG_ENOUGH;
    })
    .map(({ secret }) => secret);
}

/** An entry's likely secrets, and those of its variables and headers that could be one. */
export function possibleSecrets(entry: ExtensionConfig): string[] {
  const literals = maskedSpots(entry, maskLiterals(entry))
    .map(({ secret }) => secret)
    .filter((secret) => secret.length >= LONG_ENOUGH && !ORDINARY.test(secret));
  return [...likelySecrets(entry, maskEntry(entry)), ...literals];
}
