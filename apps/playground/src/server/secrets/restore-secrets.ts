import { isDeepStrictEqual } from 'node:util';
import { type JsonObject, ToolyardError } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';
import { fillMasks, maskedSpots, type Spot } from './masked-spots.js';

/** The fields in which a mask that hides nothing is a mistake, and not ordinary text. */
const SECRET_FIELDS = new Set(['envs', 'headers', 'args', 'uri']);

/**
 * Puts the secrets back into an entry that was edited with masks in it. `shown` is `original` as
 * the page got it. A mask that cannot be told from another is refused, never guessed.
 */
export function restoreSecrets(edited: JsonObject, original: JsonObject, shown: JsonObject) {
  const restored = Object.entries(edited).map(([field, value]): [string, unknown] => {
    if (isDeepStrictEqual(value, shown[field])) return [field, original[field]];
    const before = maskedSpots(original[field], shown[field]);
    if (before.length === 0 && !SECRET_FIELDS.has(field)) return [field, value];
    const after = maskedSpots(value, value);
    let index = 0;
    const fill = (spot: Spot): string => {
      const own = after[index++];
      for (const isAlike of [sameLead, samePath]) {
        const was = before.filter((other) => isAlike(spot, other));
        const is = after.filter((other) => isAlike(spot, other));
        const isClear = was.length === is.length && (isAlike === sameLead || was.length === 1);
        const match = own && isClear ? was[is.indexOf(own)] : undefined;
        if (match) return match.secret;
      }
      throw new ToolyardError(
        'CONFIG_INVALID',
        `It is not clear which secret the ${MASK} in ${[field, ...spot.path].join('.')} stands for. Type the value there. Nothing was changed.`,
      );
    };
    return [field, fillMasks(value, fill)];
  });
  return Object.fromEntries(restored);
}

function samePath(a: Spot, b: Spot): boolean {
  return isDeepStrictEqual(a.path, b.path);
}

function sameLead(a: Spot, b: Spot): boolean {
  return samePath(a, b) && a.lead === b.lead;
}
