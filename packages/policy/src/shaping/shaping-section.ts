import type { Guard, Middleware } from '@toolyard/core';
import { lazyImport } from '@toolyard/sdk';
import { defineSection, type SectionArgument, type SectionContext } from '@toolyard/sdk/sections';
import { shapingSchema } from './shaping-schema.js';

/** What shaping asks of its host. */
export interface ShapingContext extends Pick<SectionContext, 'environment' | 'secrets'> {
  /** The names by which other sections mean tools, each with its field. A new name is refused there. */
  namedTools?: ReadonlyMap<string, string>;
}

/** The parts that shape tools, for a manager's options or its `use`. */
export interface Shaping {
  guards: Guard[];
  middleware: Middleware[];
}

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
