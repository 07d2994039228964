import semver from 'semver';
import { z } from 'zod';
import type { PluginRun } from './manifest.js';
import { strictFields } from './strict-fields.js';

const NAME = /^[a-z][a-z0-9_-]*\.[a-zA-Z][a-zA-Z0-9_-]*$/;

/** The longest `limits.timeout`, in seconds. */
export const MAX_TIMEOUT = 3600;

const expecting = (what: string) => ({
  error: ({ input }: { input?: unknown }) =>
    input === undefined
      ? `is missing: it must be ${what}`
      : `must be ${what}, not ${JSON.stringify(input)?.slice(0, 60)}`,
});

const text = z.string(expecting('text')).trim().min(1, 'must not be empty');
const names = z.array(text, expecting('a list of names')).default([]);
const map = z.record(z.string(), z.unknown(), expecting('a map'));
const flag = z.union([z.boolean(), z.stringbool()], expecting('true or false'));

const asName = expecting('namespace.name with a lower-case namespace, such as text.summarize');
export const pluginName = z.string(asName).regex(NAME, asName);

const asVersion = expecting('a semantic version of three numbers, such as 1.2.0');
export const pluginVersion = z
  .string(asVersion)
  .refine((version) => semver.valid(version) !== null, asVersion)
  .transform((version) => semver.valid(version) ?? version);

const asRange = expecting('a version range, such as ^1.0.0');
const range = z.string(asRange).refine((given) => semver.validRange(given) !== null, asRange);

function amount(what: string, accepts: (value: number) => boolean) {
  const unquote = (value: unknown) =>
    typeof value === 'string' && /^\d+(\.\d+)?$/.test(value) ? Number(value) : value;
  return z.preprocess(unquote, z.number(expecting(what)).refine(accepts, expecting(what)));
}

const whole = (what: string, least: number, most: number) =>
  amount(what, (value) => Number.isInteger(value) && value >= least && value <= most);

const declaredError = strictFields({
  code: whole('1xxx (the caller), 2xxx (the plugin) or 3xxx (an outside service)', 1000, 3999),
  retry: flag.default(false),
  message: text.optional(),
}).refine(({ code, retry }) => !retry || code >= 2000, {
  path: ['retry'],
  error: "cannot be true for a 1xxx error: a caller's mistake is never retried",
});

const run = strictFields({
  module: text.optional(),
  command: z
    .array(z.string(expecting('text')), expecting('a list, such as [python3, main.py]'))
    .min(1, 'must name a program')
    .optional(),
  url: z.url({ protocol: /^https?$/, error: 'must be an http or https URL' }).optional(),
}).transform(({ module, command, url }, context): PluginRun => {
  const given = [module && { module }, command && { command }, url && { url }].filter(Boolean);
  if (given.length === 1 && given[0]) return given[0];
  context.addIssue({ code: 'custom', message: 'needs exactly one of module, command and url' });
  return z.NEVER;
});

export const manifestSchema = strictFields({
  name: pluginName,
  version: pluginVersion,
  api: z.literal(1).default(1),
  description: text,
  title: text.optional(),
  not_for: text.optional(),
  annotations: strictFields({
    readOnlyHint: flag.optional(),
    destructiveHint: flag.optional(),
    idempotentHint: flag.optional(),
    openWorldHint: flag.optional(),
  }).optional(),
  input: map
    .refine(({ type }) => (type ?? 'object') === 'object', 'must be a schema of type object')
    .transform((schema) => ({ ...schema, type: 'object' }))
    .default({ type: 'object' }),
  output: map.optional(),
  errors: z.record(text, declaredError, expecting('a map of names to { code }')).default({}),
  requires: strictFields({
    config: names,
    services: names,
    plugins: z.record(pluginName, range, expecting('a map of names to ranges')).default({}),
  }).prefault({}),
  needs: z.record(text, text, expecting('a map of inputs to outputs')).default({}),
  limits: strictFields({
    timeout: amount(
      `seconds, up to ${MAX_TIMEOUT}`,
      (seconds) => seconds > 0 && seconds <= MAX_TIMEOUT,
    ).default(30),
    memory_mb: whole('a whole number of megabytes, 16 or more', 16, 2 ** 20).default(256),
    concurrency: whole('a whole number from 1 to 1024', 1, 1024).default(4),
  }).prefault({}),
  run: z
    .unknown()
    .refine(
      (given): boolean => given !== undefined,
      'is missing: give it a module, a command or a url',
    )
    .pipe(run),
});
