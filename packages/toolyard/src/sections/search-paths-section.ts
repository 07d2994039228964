import { hostLauncher } from '@toolyard/sdk/node';
import { type BuiltSection, defineSection, oneOrMany } from '@toolyard/sdk/sections';
import * as z from 'zod';

/** The `search_paths` setting, which makes the launcher of the processes on the host. */
export const searchPathsSection = defineSection({
  name: 'search_paths',
  schema: oneOrMany(z.string())
    .default([])
    .describe('Further folders in which to look for commands.'),
  build: (searchPaths): BuiltSection => ({ launchers: { host: hostLauncher({ searchPaths }) } }),
});
