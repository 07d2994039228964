import { ToolyardError } from '@toolyard/core';
import type * as z from 'zod';

/** Parses one top-level section of the config, or throws `CONFIG_INVALID` naming the field. */
export function parseSection<Value>(name: string, schema: z.ZodType<Value>, raw: unknown): Value {
  const parsed = schema.safeParse(raw);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => {
    const unknown =
      issue.code === 'unrecognized_keys' ? `unknown key ${issue.keys.join(', ')}; ` : '';
    return `${[name, ...issue.path].join('.')}: ${unknown}${issue.message}.`;
  });
  throw new ToolyardError('CONFIG_INVALID', problems.join(' '));
}
