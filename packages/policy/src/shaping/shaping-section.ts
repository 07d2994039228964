import { lazyImport } from '@toolyard/sdk';
import { defineSection, type SectionArgument } from '@toolyard/sdk/sections';
import type { Shaping, ShapingContext } from './shaping-context.js';
import { shapingSchema } from './shaping-schema.js';

const load = lazyImport(() => import('./shaping.js'));

/** The `shaping` section. With no rule it has no parts, and its code is not loaded. */
export const shapingSection = defineSection({
  name: 'shaping',
  schema: shapingSchema,
  async build(rules, context: ShapingContext): Promise<Shaping> {
    if (!rules || Object.keys(rules).length === 0) return { guards: [], middleware: [] };
    return (await load()).shaping(rules, context);
  },
});

/** Builds the parts that a `shaping` section asks for, or rejects with `CONFIG_INVALID`. */
export async function createShaping<const Given extends object>(
  section: SectionArgument<Given, typeof shapingSchema>,
  context: ShapingContext = {},
): Promise<Shaping> {
  return shapingSection.build(shapingSection.parse(section), context);
}
