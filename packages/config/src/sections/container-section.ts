import { commonConfigSchema } from '@toolyard/core';
import { type BuiltSection, defineSection } from '@toolyard/sdk/sections';

/** The `container` section: the container of every extension that names none of its own. */
export const containerSection = defineSection({
  name: 'container',
  schema: commonConfigSchema.shape.container.describe(
    'Where extensions with no container of their own run.',
  ),
  build: (container): BuiltSection => ({ container: container || undefined }),
});
