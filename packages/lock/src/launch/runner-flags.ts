import type { Invocation } from '@toolyard/sdk/commands';
import { NotLockable } from './reading.js';

/** What each flag of a runner means for a lock. A flag that is in no list cannot be carried over. */
export interface FlagRules {
  /** Those that change neither what is installed nor how it runs. */
  ignored: readonly string[];
  /** Those that the runner's reader takes itself. */
  read: readonly string[];
  /** The variable that says the same as a flag about registries. */
  variableOf(flag: string): string | undefined;
  /** Between the values of a flag that is given more than once. Without it, the last one counts. */
  separator?: string;
}

/** Refuses flags that are not known, and gives those about registries as variables. */
export function settingsOf(
  { flags, doubtful, program }: Invocation,
  rules: FlagRules,
): Record<string, string> {
  const settings: Record<string, string> = {};
  for (const [flag, values] of flags) {
    const variable = rules.variableOf(flag);
    if (variable) {
      const value = rules.separator ? values.join(rules.separator) : values.at(-1);
      settings[variable] = value || 'true';
    } else if (!rules.read.includes(flag)) {
      if (rules.ignored.includes(flag) && !values.includes('false')) continue;
      const shown = /^--?[\w.-]{1,40}$/.test(flag) ? `The flag ${flag}` : 'A flag';
      throw new NotLockable(`${shown} of ${program} cannot be carried over to a locked start.`);
    }
  }
  if (doubtful.length > 0) {
    throw new NotLockable(`It is not clear where the flags of ${program} end. Write --flag=value.`);
  }
  return settings;
}

/** The values of a flag under any of its names. */
export function valuesOf({ flags }: Invocation, ...names: string[]): string[] {
  return names.flatMap((name) => flags.get(name) ?? []);
}

/** A flag that chooses among versions, as it stands in the lock file. */
export function optionOf(flag: string, value: string | undefined): string[] {
  if (!value) return [];
  if (/^\w[\w .:+-]{0,60}$/.test(value)) return [`${flag}=${value}`];
  throw new NotLockable(`The value of ${flag} cannot be written into a lock file.`);
}
