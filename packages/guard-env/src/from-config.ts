import { parseSection } from '@toolyard/core';
import {
  type BuiltSection,
  defineSection,
  type SectionArgument,
  switchable,
} from '@toolyard/sdk/sections';
import { z } from 'zod';
import { type EnvBlocklist, envBlocklist } from './env-blocklist.js';

const NAMES = { error: 'write a variable name or a list of them, such as [LD_LIBRARY_PATH]' };
const names = z
  .union([z.string().min(1), z.array(z.string().min(1))], NAMES)
  .transform((value) => [value].flat());

const settings = z.strictObject(
  {
    strict: z
      .boolean({ error: 'write true or false' })
      .nullish()
      .describe(
        'Refuses a launch with a blocked variable, in place of dropping it. Default false.',
      ),
    allow: z
      .record(z.string(), names, {
        error: 'write a map from extension to names, such as { gpu: [LD_LIBRARY_PATH] }',
      })
      .nullish()
      .describe('By extension name, the blocked names that it may set.'),
    block: names.nullish().describe('Further names to block. A name may end in *.'),
  },
  { error: 'write a map with the keys strict, allow or block' },
);

/** The `guards.env` section. The blocklist is on unless the section is `false`. */
export const envSection = defineSection({
  name: 'guards.env',
  schema: switchable(settings)
    .prefault(true)
    .describe('Keeps variables that hijack a process out of every launch. Default true.'),
  build: (given): BuiltSection => ({ guards: given ? [guardOf(given)] : [] }),
});

/** Builds the guard from the `guards.env` part of a config, or throws `CONFIG_INVALID`. */
export function envBlocklistFromConfig<const Given extends object>(
  raw: SectionArgument<Given, typeof envSection.schema>,
): EnvBlocklist {
  return guardOf(parseSection(envSection.name, settings, raw === true ? {} : (raw ?? {})));
}

function guardOf({ strict, allow, block }: z.output<typeof settings>): EnvBlocklist {
  return envBlocklist({ strict: strict ?? false, allow: allow ?? {}, block: block ?? [] });
}
