import type * as z from 'zod';
import { ToolyardError } from '../toolyard-error.js';

/** Parses a section of a config by its zod schema, or throws `CONFIG_INVALID` naming each field. */
export function parseSection<Value>(name: string, schema: z.ZodType<Value>, raw: unknown): Value {
  // Compiling a parser costs more than the few times that a section is parsed.
  const parsed = schema.safeParse(raw, { jitless: true });
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => {
    const unknown =
      issue.code === 'unrecognized_keys' ? `unknown key ${issue.keys.join(', ')}; ` : '';
    return `${[name, ...issue.path].join('.')}: ${unknown}${issue.message}.`;
  });
  throw new ToolyardError('CONFIG_INVALID', problems.join(' '));
}
