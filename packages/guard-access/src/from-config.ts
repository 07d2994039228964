import { parseSection } from '@toolyard/core';
import {
  type BuiltSection,
  defineSection,
  type SectionArgument,
  switchable,
} from '@toolyard/sdk/sections';
import { z } from 'zod';
import {
  type AccessControl,
  type AccessControlOptions,
  accessControl,
  type ReloadableAccess,
  reloadableAccess,
} from './access-control.js';

const patterns = z
  .union([z.string().min(1), z.array(z.string().min(1))], {
    error: "write a list of namespaces or tool patterns, such as [github, 'files__read_*']",
  })
  .nullish()
  .transform((value) => [value ?? []].flat());

const role = z
  .strictObject(
    {
      allow: patterns.describe('The namespaces and tools that the role may use.'),
      deny: patterns.describe('Those that it may not. It wins over allow.'),
    },
    { error: 'write a map with allow or deny' },
  )
  .nullable()
  .transform((value) => value ?? {});

const tools = z.strictObject(
  {
    default: z
      .enum(['allow', 'ask', 'deny'], { error: 'write allow, ask or deny' })
      .nullish()
      .transform((value) => value ?? undefined)
      .describe('For a tool that no pattern matches. Default allow.'),
    allow: patterns.describe('Tools that are called without asking.'),
    ask: patterns.describe('Tools whose calls the host must approve.'),
    deny: patterns.describe('Tools that nobody may see or call.'),
  },
  { error: 'write a map with the keys default, allow, ask or deny' },
);

const settings = z.strictObject(
  {
    roles: z
      .record(z.string(), role, { error: 'write a map from role to its rules' })
      .nullish()
      .describe('What the callers of each role may use.'),
    tools: tools
      .nullish()
      .describe('Which tools are allowed, need approval or are denied, for every caller.'),
    pin: z
      .literal([true, false, 'strict'], { error: 'write true, false or strict' })
      .nullish()
      .describe(
        "Withholds changed tools until they are approved; strict also an extension's first list. Default false.",
      ),
  },
  { error: 'write a map with the keys roles, tools or pin' },
);

/** What the `guards.access` section builds. */
export interface BuiltAccess extends BuiltSection {
  /** The guard, unless the section is absent or `false`. It is the same one after every reload. */
  access: AccessControl | undefined;
  /** What the next build takes over. */
  state: ReloadableAccess;
}

/** The `guards.access` section. */
export const accessSection = defineSection({
  name: 'guards.access',
  schema: switchable(settings).describe('Roles, approvals and pinned definitions. Default false.'),
  build(given, { ask }: Pick<AccessControlOptions, 'ask'>, running?: BuiltAccess): BuiltAccess {
    const options = optionsOf(given ?? {});
    const state = running?.state ?? reloadableAccess({ ...options, ask });
    // A guard that is taken out keeps its rules, for the calls that began under them.
    if (!given) return { access: undefined, state };
    const commit = running?.state.prepare(options);
    return { guards: [state.guard], access: state.guard, state, commit };
  },
});

/** Builds the guard from the `guards.access` part of a config, or throws `CONFIG_INVALID`. */
export function accessControlFromConfig<const Given extends object>(
  raw: SectionArgument<Given, typeof accessSection.schema>,
  host: Pick<AccessControlOptions, 'ask'> = {},
): AccessControl {
  const given = parseSection(accessSection.name, settings, raw === true ? {} : (raw ?? {}));
  return accessControl({ ...optionsOf(given), ask: host.ask });
}

function optionsOf({ roles, tools, pin }: z.output<typeof settings>): AccessControlOptions {
  return { roles: roles ?? undefined, tools: tools ?? undefined, pin: pin ?? false };
}
