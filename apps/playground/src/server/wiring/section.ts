import { ToolyardError } from '@toolyard/core';
import type * as z from 'zod';

/** Parses a named value, or throws `CONFIG_INVALID` with the path of each wrong field. */
export function parseSection<Value>(name: string, schema: z.ZodType<Value>, raw: unknown): Value {
  const parsed = schema.safeParse(raw);
  if (parsed.success) return parsed.data;
  const lines = parsed.error.issues.map(
    ({ path, message }) => `${[name, ...path].join('.')}: ${message}.`,
  );
  throw new ToolyardError('CONFIG_INVALID', lines.join(' '));
}
