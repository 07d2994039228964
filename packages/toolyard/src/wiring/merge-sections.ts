import { isDeepStrictEqual } from 'node:util';
import type { Config } from '@toolyard/config';
import { isJsonObject } from '@toolyard/core';

/** Lists that add up. Any other list is replaced, since adding to an `allow` would loosen it. */
const ADDED_UP =
  /^(?:transports|plugins\.(?:paths|scan|registry|disabled)|policy\.quotas|shaping\.[^.]+\.hide|guards\..*\.(?:deny|ask|block))$/;
/** Half of one and half of another would send a key to the wrong address, or mean nothing. */
const WHOLE = /^(?:container|sandbox|store|model|gateway\.(?:oidc|local))$/;
/** Where a guard that an earlier file sets up can be loosened without a clash. */
const LOOSENING = /^guards\.\w+\.(?:(?:.*\.)?allow(?:\..*)?|roles\..*|endpoint|offline)$/;
/** These guard every entry unless a file switches them off. */
const DEFAULT_GUARDS = ['env', 'malware'];

/** Merges the sections of several files key by key. `warn` is told all that a later file overrides. */
export function mergeSections(
  parts: readonly { file: string; config: Pick<Config, 'sections'> }[],
  warn: (file: string, message: string) => void,
): Config['sections'] {
  let merged: unknown = {};
  for (const [index, { file, config }] of parts.entries()) {
    const earlier = parts.slice(0, index);
    const setterOf = (path: string[]) =>
      earlier.findLast((part) => isSet(valueAt(part.config.sections, path)))?.file;

    const merge = (was: unknown, now: unknown, path: string[]): unknown => {
      const name = path.join('.');
      if (!isSet(now) || isDeepStrictEqual(was, now)) return was ?? now;
      const guard = path.slice(0, 2);
      if (!isSet(was) && LOOSENING.test(name) && setterOf(guard)) {
        warn(file, `"${name}" may loosen "${guard.join('.')}" of ${setterOf(guard)}.`);
        return now;
      }
      // `true` asks for a part with its defaults, which takes none of its settings away.
      if (now === true && isJsonObject(was)) return was;
      const base = (!isSet(was) || was === true) && isJsonObject(now) ? {} : was;
      if (!isSet(base)) return now;
      if (ADDED_UP.test(name) && isSet(was)) {
        const items = [was].flat();
        const isNew = (item: unknown) => !items.some((it) => isDeepStrictEqual(it, item));
        return [...items, ...[now].flat().filter(isNew)];
      }
      if (isJsonObject(base) && isJsonObject(now) && !(WHOLE.test(name) && isSet(was))) {
        const keys = [...new Set([...Object.keys(base), ...Object.keys(now)])];
        return Object.fromEntries(
          keys.map((key) => [
            key,
            merge(valueAt(base, [key]), valueAt(now, [key]), [...path, key]),
          ]),
        );
      }
      // The values are left out, since either may be a secret.
      warn(file, `"${name}" replaces the setting in ${setterOf(path)}.`);
      return now;
    };
    merged = merge(merged, config.sections, []);
  }

  for (const guard of DEFAULT_GUARDS) {
    const isOff = (sections: unknown) => valueAt(sections, ['guards', guard]) === false;
    const off = isOff(merged) && parts.findLast(({ config }) => isOff(config.sections));
    const others = parts.filter(({ config }) => !isOff(config.sections)).map(({ file }) => file);
    if (off && others.length > 0)
      warn(off.file, `"guards.${guard}" is off, also for the entries of ${others.join(' and ')}.`);
  }
  return isJsonObject(merged) ? merged : {};
}

function isSet(value: unknown): boolean {
  return value !== undefined && value !== null;
}

function valueAt(root: unknown, path: readonly string[]): unknown {
  return path.reduce(
    (at, key) => (isJsonObject(at) && Object.hasOwn(at, key) ? at[key] : undefined),
    root,
  );
}
