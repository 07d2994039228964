import type { Guard, Middleware } from '@toolyard/core';
import type { SectionContext } from '@toolyard/sdk/sections';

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
