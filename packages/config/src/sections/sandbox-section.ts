import { type BuiltSection, defineSection, sandboxSchema } from '@toolyard/sdk/sections';

/** The `sandbox` section: the sandbox of every extension that has none of its own. */
export const sandboxSection = defineSection({
  name: 'sandbox',
  schema: sandboxSchema.describe('Confines the extensions with no sandbox of their own.'),
  build: (sandbox): BuiltSection => ({ sandbox }),
});
