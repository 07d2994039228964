import { parseSection } from '@toolyard/core';
import { z } from 'zod';
import { type AccessControl, type AccessControlOptions, accessControl } from './access-control.js';

const patterns = z
  .union([z.string().min(1), z.array(z.string().min(1))], {
    error: "write a list of namespaces or tool patterns, such as [github, 'files__read_*']",
  })
  .nullish()
  .transform((value) => [value ?? []].flat());

const role = z
  .strictObject({ allow: patterns, deny: patterns }, { error: 'write a map with allow or deny' })
  .nullable()
  .transform((value) => value ?? {});

const tools = z.strictObject(
  {
    default: z
      .enum(['allow', 'ask', 'deny'], { error: 'write allow, ask or deny' })
      .nullish()
      .transform((value) => value ?? undefined),
    allow: patterns,
    ask: patterns,
    deny: patterns,
  },
  { error: 'write a map with the keys default, allow, ask or deny' },
);

const section = z.strictObject(
  {
    roles: z.record(z.string(), role, { error: 'write a map from role to its rules' }).nullish(),
    tools: tools.nullish(),
    pin: z.literal([true, false, 'strict'], { error: 'write true, false or strict' }).nullish(),
  },
  { error: 'write a map with the keys roles, tools or pin' },
);

/** Builds the guard from the `guards.access` part of a config, or throws `CONFIG_INVALID`. */
export function accessControlFromConfig(
  raw: unknown,
  host: Pick<AccessControlOptions, 'ask'> = {},
): AccessControl {
  const { roles, tools, pin } = parseSection(
    'guards.access',
    section,
    raw === true ? {} : (raw ?? {}),
  );
  return accessControl({
    roles: roles ?? undefined,
    tools: tools ?? undefined,
    pin: pin ?? false,
    ask: host.ask,
  });
}
