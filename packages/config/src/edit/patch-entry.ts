import { isDeepStrictEqual } from 'node:util';
import { type ExtensionConfig, isJsonObject, type JsonObject } from '@toolyard/core';

/** The other name under which a file may have a field. */
const SPELLINGS = new Map([
  ['cmd', 'command'],
  ['envs', 'env'],
  ['uri', 'url'],
]);

/**
 * What a file should say for an entry. `base` is what `written` was read as: with it, only the
 * fields that differ are touched, so that a path, an `envFile` or a merge key stays as it is.
 */
export function patchEntry(
  written: unknown,
  base: ExtensionConfig | undefined,
  entry: ExtensionConfig,
): JsonObject {
  const fields = isJsonObject(written) ? written : {};
  const spelt = ({ name, enabled, ...rest }: ExtensionConfig): JsonObject => {
    const members = Object.entries(rest).map(([key, value]) => {
      const other = SPELLINGS.get(key);
      return [other && other in fields ? other : key, value];
    });
    const isOff = enabled === false;
    const switched = 'disabled' in fields ? { disabled: isOff } : { enabled: !isOff };
    const hasSwitch = isOff || 'enabled' in fields || 'disabled' in fields;
    return {
      ...('name' in fields && { name }),
      ...Object.fromEntries(members),
      ...(hasSwitch && switched),
    };
  };
  return base ? patched(fields, spelt(base), spelt(entry)) : spelt(entry);
}

function patched(written: unknown, before: JsonObject, after: JsonObject): JsonObject {
  const members = new Map(Object.entries(isJsonObject(written) ? written : {}));
  for (const key of Object.keys({ ...before, ...after })) {
    const [was, now] = [before[key], after[key]];
    if (isDeepStrictEqual(was, now)) continue;
    const isMap = isJsonObject(was) && isJsonObject(now);
    if (now === undefined) members.delete(key);
    else members.set(key, isMap ? patched(members.get(key), was, now) : now);
  }
  return Object.fromEntries(members);
}
