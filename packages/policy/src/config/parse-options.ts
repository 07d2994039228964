import { nearNames, ToolyardError } from '@toolyard/core';
import { z } from 'zod';

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A span of time in code. */
export const milliseconds = z.number().min(0).max(LONGEST_TIMER_MS);

/** Parses options, or throws `CONFIG_INVALID` that names each faulty field below `root`. */
export function parseOptions<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  root: string,
): z.output<Schema> {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => {
    const steps = path.map((step) => (typeof step === 'number' ? `[${step}]` : `.${String(step)}`));
    return `${root}${steps.join('')}: ${message}`;
  });
  throw new ToolyardError('CONFIG_INVALID', `${problems.join('; ')}.`, { details: { problems } });
}

/** An object that refuses unknown keys, and says which known one may have been meant. */
export function closedObject<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  const describe = (key: string) => {
    const [near] = nearNames(key, known);
    return `unknown key "${key}" (${near ? `did you mean "${near}"?` : `use ${known.join(', ')}`})`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === 'unrecognized_keys' ? issue.keys.map(describe).join(', ') : undefined,
  });
}
