import { oneOrMany, withoutNulls } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { closedObject } from '../config/parse-options.js';

/** What every model provider accepts, and so what every public name looks like. */
const LEGAL_NAME = /^[a-zA-Z][a-zA-Z0-9_-]{0,63}$/;
/** Search mode and code mode answer these before a manager is asked, and a result budget has the last. */
const RESERVED = ['search_tools', 'call_tool', 'run_code', 'read_result'];

/** It is made on first use, since most configs have no `shaping` section. */
export const shapingSchema = z
  .lazy(sectionSchema)
  .optional()
  .describe('By tool, a new name or description, and arguments to fix or hide.');

export type Rules = z.output<ReturnType<typeof sectionSchema>>;
export type Rule = NonNullable<Rules[string]>;

function sectionSchema() {
  const rule = closedObject({
    name: z
      .string()
      .regex(LEGAL_NAME, 'model providers take a letter and then up to 63 letters, digits, _ or -')
      .refine(
        (name) => !RESERVED.includes(name),
        'a tool of Toolyard has this name; choose another',
      )
      .optional()
      .describe('The whole name under which the tool is listed and called.'),
    description: z.string().min(1).optional().describe('Replaces the description.'),
    fixed: z
      .record(z.string(), z.unknown())
      .optional()
      .describe('Arguments that callers do not see, and the values that the tool always gets.'),
    hide: oneOrMany(z.string())
      .optional()
      .describe('Arguments that callers do not see and cannot send.'),
  });
  return z.record(z.string(), withoutNulls(rule).nullable()).superRefine((rules, context) => {
    const holders = new Map<string, string>();
    for (const [tool, given] of Object.entries(rules)) {
      const name = given?.name ?? tool;
      const holder = holders.get(name);
      holders.set(name, tool);
      if (holder === undefined) continue;
      const message = `this tool and "${holder}" would both be named "${name}"; rename one of them`;
      context.addIssue({ code: 'custom', path: [tool], message });
    }
  });
}
