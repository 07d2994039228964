import { LOG_LEVELS, parseSection } from '@toolyard/core';
import * as z from 'zod';

/** A map in which a null is the same as leaving the field out. */
function fields<Shape extends z.ZodRawShape>(shape: Shape) {
  const map = z.strictObject(shape, `write a map with the keys ${Object.keys(shape).join(', ')}`);
  return z.preprocess((raw) => {
    if (typeof raw !== 'object' || raw === null || Array.isArray(raw)) return raw;
    return Object.fromEntries(Object.entries(raw).filter(([, value]) => value !== null));
  }, map);
}

const name = z.string('write a name').min(1, 'write a name');
const NAME_ONLY = 'write the name of a variable or secret, such as ALICE_TOKEN, never its value';
const variable = z.string(NAME_ONLY).regex(/^[A-Za-z_]\w*$/, NAME_ONLY);
const seconds = z
  .number('write a number of seconds')
  .min(0, 'write 0 or more seconds')
  .max(2_000_000, 'write at most 2000000 seconds');
const count = z.int('write a whole number').positive('write 1 or more');
const caller = {
  caller: name,
  roles: z.array(name, 'write a list of role names').optional(),
  tenant: name.optional(),
};
const host = z
  .string('write a host name')
  .regex(/^(\*|[\w.-]+|\[[\da-f:.]+\])$/i, 'write a host name with no scheme or port, or "*"');
const origin = z
  .string('write an origin')
  .regex(/^[a-z][a-z\d+.-]*:\/\/[^/\s*]+$/i, 'write an origin such as https://app.example.com');

const section = fields({
  tokens: z.array(fields({ token_env: variable, ...caller }), 'write a list').default([]),
  local: fields(caller).optional(),
  allowed_hosts: z.array(host, 'write a list of host names').optional(),
  allowed_origins: z.array(origin, 'write a list of origins').optional(),
  limits: fields({
    body_mb: z
      .number('write a number')
      .positive('write more than 0')
      .max(500, 'write at most 500')
      .optional(),
    sessions: count.optional(),
    sessions_per_caller: count.optional(),
    session_idle_timeout: seconds.positive('write more than 0 seconds').optional(),
    rate: count.optional(),
    window: seconds.positive('write more than 0 seconds').optional(),
  }).prefault({}),
  drain_delay: seconds.optional(),
  drain_timeout: seconds.optional(),
  log_level: z.enum(LOG_LEVELS, `write one of ${LOG_LEVELS.join(', ')}`).optional(),
});

export type GatewaySection = z.output<typeof section>;

/** Parses the `gateway` section, or throws `CONFIG_INVALID` naming each field and its mend. */
export function parseGatewaySection(raw: unknown): GatewaySection {
  return parseSection('gateway', section, raw ?? {});
}
