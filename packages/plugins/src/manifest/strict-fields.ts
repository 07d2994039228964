import { nearNames } from '@toolyard/core';
import { withoutNulls } from '@toolyard/sdk/sections';
import { z } from 'zod';

/** An object of exactly these fields, in which `null` means unset and a misspelling gets a hint. */
export function strictFields<Shape extends z.ZodRawShape>(shape: Shape) {
  const known = Object.keys(shape);
  const object = z.strictObject(shape, {
    error: (issue) => {
      if (issue.code !== 'unrecognized_keys') return `must be a map with ${known.join(', ')}`;
      const [key = ''] = issue.keys;
      const [near] = nearNames(key, known);
      const mend = near ? `Did you mean "${near}"?` : `The fields are ${known.join(', ')}.`;
      return `has an unknown field "${key}". ${mend}`;
    },
  });
  return withoutNulls(object);
}

/** Says what an issue is about and how to mend it. `whole` names the root. */
export function describeIssue(issue: z.core.$ZodIssue, whole: string): string {
  const text = issue.code === 'invalid_key' ? (issue.issues[0]?.message ?? '') : issue.message;
  const subject = issue.path.length > 0 ? `\`${issue.path.join('.')}\`` : whole;
  return `${subject} ${text}${/[.?]$/.test(text) ? '' : '.'}`;
}
