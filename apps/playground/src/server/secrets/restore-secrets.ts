import {
  maskedValues,
  type PlacedValue,
  valueAt,
  valuesOf,
  withValues,
} from '@toolyard/config/values';
import { type JsonObject, ToolyardError } from '@toolyard/core';
import { MASK } from '@toolyard/core/secrets';

/**
 * Puts the hidden values back into an entry that was edited with masks in it. `shown` is `original`
 * as the page got it. A value that is left as it was shown, under the same name or flag, is kept
 * whole. A mask in any other value is refused, never guessed.
 */
export function restoreSecrets<Edited extends JsonObject>(
  edited: Edited,
  original: JsonObject,
  shown: JsonObject,
): Edited {
  const hidden = maskedValues(original, shown);
  const fields = new Set(hidden.map(({ path }) => path[0]));
  const unhidden = new Set(valuesOf(original).map(keyOf));
  const masked = valuesOf(edited).filter(
    (it) => fields.has(it.path[0]) && String(it.value).includes(MASK),
  );
  const restored = masked.flatMap((one) => {
    const isAlike = (other: PlacedValue): boolean => keyOf(other) === keyOf(one);
    const before = hidden.filter((it) => isAlike({ ...it, value: valueAt(shown, it.path) }));
    const now = masked.filter(isAlike);
    const match = before.length === now.length ? before[now.indexOf(one)] : undefined;
    if (match) return { ...one, value: match.value };
    // Stars that were there all along, as in a pattern of files.
    if (before.length === 0 && unhidden.has(keyOf(one))) return [];
    throw new ToolyardError(
      'CONFIG_INVALID',
      `It is not clear what the ${MASK} in ${namesOf(one).join('.')} stands for. Leave a hidden value as it was, or type all of it. Nothing was changed.`,
    );
  });
  return withValues(edited, restored);
}

/** The same for a value that has only moved within its list. */
function keyOf(it: PlacedValue): string {
  return JSON.stringify([namesOf(it), it.value === MASK && it.flag, it.value]);
}

function namesOf({ path }: PlacedValue): string[] {
  return path.filter((key) => typeof key === 'string');
}
