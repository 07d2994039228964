import { ToolyardError } from '@toolyard/core';

/** What scripts may use up. */
export interface ScriptLimits {
  /** How long one script may compute. Waiting for tools and people does not count. Default 5,000. */
  cpuMs?: number;
  /** The memory of one script, from 1 MiB to 1 GiB. Default 64 MiB. */
  memoryBytes?: number;
  /** The tool calls of one script. Default 1,000. */
  calls?: number;
  /** Its calls that are under way together. Further ones wait their turn. Default 16. */
  callsAtOnce?: number;
  /** The characters that one script returns and logs, without images and audio. Default 100,000. */
  outputChars?: number;
  /** The scripts that run at once in this process. One caller gets at most half. Default 16. */
  scripts?: number;
  /** How long a script waits for its turn. Default 60,000. */
  waitMs?: number;
}

export type Limits = Required<ScriptLimits>;

export const DEFAULTS: Limits = {
  cpuMs: 5000,
  memoryBytes: 64 * 2 ** 20,
  calls: 1000,
  callsAtOnce: 16,
  outputChars: 100_000,
  scripts: 16,
  waitMs: 60_000,
};

export const MOST_CODE_CHARS = 256_000;
/** For the arguments of one call, and for the images and audio of one result, as JSON. */
export const MOST_DATA_CHARS = 8_000_000;

/** The given limits over the defaults. Throws `CONFIG_INVALID` for one that could not be held. */
export function readLimits(given: ScriptLimits = {}): Limits {
  const limits = { ...DEFAULTS };
  for (const [name, value] of Object.entries(given)) {
    if (!isLimit(name)) {
      const known = Object.keys(DEFAULTS).join(', ');
      throw new ToolyardError('CONFIG_INVALID', `Code mode has no limit "${name}". Use ${known}.`);
    }
    if (value === undefined) continue;
    const [least, most] = [name === 'memoryBytes' ? 2 ** 20 : 1, 2 ** 30];
    if (!Number.isInteger(value) || value < least || value > most) {
      const message = `limits.${name} must be a whole number from ${least} to ${most}, not ${value}.`;
      throw new ToolyardError('CONFIG_INVALID', message);
    }
    limits[name] = value;
  }
  return limits;
}

function isLimit(name: string): name is keyof Limits {
  return Object.hasOwn(DEFAULTS, name);
}
