import { maskedSpots } from './masked-spots.js';

const SURE_NAME = /pass|secret|token|key/i;
const SETTING = /^(true|false|none|null)$/i;
const LONG_ENOUGH = 8;

/**
 * What a masked config hides, for masking wherever else it turns up. A config also hides short
 * settings such as `AUTH_MODE=basic`, which would garble every text if they were taken too.
 */
export function likelySecrets(original: unknown, masked: unknown): string[] {
  return maskedSpots(original, masked)
    .filter(({ secret, path, lead }) => {
      const isNamed = SURE_NAME.test(`${path.at(-1)} ${lead}`) && !SETTING.test(secret);
      return isNamed || secret.length >= LONG_ENOUGH;
    })
    .map(({ secret }) => secret);
}
