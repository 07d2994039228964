import { type Guard, parseSection } from '@toolyard/core';
import { z } from 'zod';
import { envBlocklist } from './env-blocklist.js';

const NAMES = { error: 'write a variable name or a list of them, such as [LD_LIBRARY_PATH]' };
const names = z
  .union([z.string().min(1), z.array(z.string().min(1))], NAMES)
  .transform((value) => [value].flat());

const section = z.strictObject(
  {
    strict: z.boolean({ error: 'write true or false' }).nullish(),
    allow: z
      .record(z.string(), names, {
        error: 'write a map from extension to names, such as { gpu: [LD_LIBRARY_PATH] }',
      })
      .nullish(),
    block: names.nullish(),
  },
  { error: 'write a map with the keys strict, allow or block' },
);

/** Builds the guard from the `guards.env` part of a config, or throws `CONFIG_INVALID`. */
export function envBlocklistFromConfig(raw: unknown): Guard {
  const { strict, allow, block } = parseSection(
    'guards.env',
    section,
    raw === true ? {} : (raw ?? {}),
  );
  return envBlocklist({ strict: strict ?? false, allow: allow ?? {}, block: block ?? [] });
}
