import type { BuiltSections } from './sections/built-sections.js';

/**
 * Something outside the manager that is made from its sections, such as a search or a gateway. It is
 * called at once, and with `running` at each reload, which fails if it throws. It changes nothing
 * until the function that it gives is called.
 */
export type Follower = (
  next: BuiltSections,
  running: BuiltSections | undefined,
) => Promise<(() => void) | undefined>;
