import * as z from 'zod';
import type { CommonConfig } from '../contract/config.js';

const seconds = z.number('expected a number of seconds').positive('expected more than 0 seconds');
const names = z.array(z.string());

const mount = z.union([
  z.string().min(1),
  z.strictObject({
    source: z.string().min(1),
    target: z.string().min(1),
    writable: z.boolean().optional(),
  }),
]);

const container = z.union(
  [
    z.literal(false),
    z.strictObject({ id: z.string().min(1) }),
    z.strictObject({
      image: z.string().min(1),
      network: z.union([z.boolean(), z.string().min(1)]).optional(),
      mounts: z.array(mount).optional(),
      memory_mb: z.number().positive().optional(),
      cpus: z.number().positive().optional(),
    }),
  ],
  'expected { id } or { image, network, mounts, memory_mb, cpus }',
);

/** The zod schema of the fields that every type of extension has. Other fields pass through. */
export const commonConfigSchema = z.looseObject({
  type: z.string().min(1),
  name: z.string().max(200).regex(/\S/, 'expected a name that is not blank'),
  enabled: z.boolean().optional(),
  description: z.string().optional(),
  timeout: seconds.optional(),
  max_timeout: seconds.optional(),
  startup_timeout: seconds.optional(),
  available_tools: names.optional(),
  excluded_tools: names.optional(),
  unprefixed: z.boolean().optional(),
  lazy: z.boolean().optional(),
  idle_timeout: seconds.optional(),
  per: z.enum(['caller', 'tenant', 'session'], 'expected caller, tenant or session').optional(),
  max_instances: z.int('expected a whole number').min(1, 'expected at least 1').optional(),
  envs: z.record(z.string(), z.string()).optional(),
  env_keys: names.optional(),
  container: container.optional(),
  // A type may have a field of its own by this name, so the SDK checks it, where it is used.
  sandbox: z.custom<CommonConfig['sandbox']>().optional(),
});
