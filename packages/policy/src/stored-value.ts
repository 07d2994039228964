import { isJsonObject, ToolyardError } from '@toolyard/core';
import { withTimeout } from '@toolyard/core/timing';
import type { z } from 'zod';

const STORE_TIMEOUT_MS = 2500;

/** Reads a stored value of version 1. It throws on any other, so that an update leaves it alone. */
export function readStored<Schema extends z.ZodType>(
  schema: Schema,
  key: string,
  value: unknown,
): z.output<Schema> | undefined {
  if (value === undefined) return undefined;
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const later = isJsonObject(value) && typeof value.version === 'number' && value.version > 1;
  throw new ToolyardError(
    'CONFIG_INVALID',
    later
      ? `The stored value ${key} has version ${value.version}, from a later Toolyard. Upgrade this one.`
      : `The stored value ${key} is damaged. Delete it from the store to begin anew.`,
  );
}

/** Keeps a store that hangs from holding up calls. */
export function inTime<Value>(operation: Promise<Value>): Promise<Value> {
  return withTimeout(STORE_TIMEOUT_MS, () => operation, {
    error: () =>
      new ToolyardError('UNAVAILABLE', `The store gave no answer in ${STORE_TIMEOUT_MS} ms.`),
  });
}
