import { hostLauncher, resolveSearchPaths } from '@toolyard/sdk/node';
import {
  type BuiltSection,
  defineSection,
  oneOrMany,
  type SectionContext,
} from '@toolyard/sdk/sections';
import * as z from 'zod';

/** The `search_paths` setting, which makes the launcher of the processes on the host. */
export const searchPathsSection = defineSection({
  name: 'search_paths',
  schema: oneOrMany(z.string())
    .default([])
    .describe('Further folders in which to look for commands.'),
  build(
    folders,
    context: SectionContext & { workingDirectory?: string },
  ): BuiltSection & { searchPaths: string[] } {
    // The launcher would count a relative one from a scope's folder, and run whatever was put there.
    const searchPaths = resolveSearchPaths(folders, context.workingDirectory);
    return { launchers: { host: hostLauncher({ searchPaths }) }, searchPaths };
  },
});
