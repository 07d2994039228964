import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { z } from 'zod';
import { pluginName, pluginVersion } from '../manifest/manifest-schema.js';
import { describeIssue, strictFields } from '../manifest/strict-fields.js';

const DAY = 86_400;

const list = (item: z.ZodType<string>, what: string) =>
  z.preprocess(
    (value) => (typeof value === 'string' ? [value] : value),
    z.array(item, `must be a list of ${what}`),
  );

const folders = list(z.string('must be a path').min(1, 'must be a path'), 'folders').default([]);
const seconds = (least: number) => {
  const error = `must be a number of seconds from ${least} to ${DAY}`;
  return z.number(error).min(least, error).max(DAY, error);
};
const asPattern = 'must be a plugin name, or namespace.*';
const patterns = list(
  z.string(asPattern).regex(/^[\w-]+\.([\w-]+|\*)$/, asPattern),
  'plugin names',
);
const asShare = 'must be between 0 and 1';

export const rolloutRule = strictFields({
  share: z.number(asShare).min(0, asShare).max(1, asShare).optional(),
  version: pluginVersion.optional(),
});

const registry = strictFields({
  url: z.string('must be the URL of an index'),
  headers: z.record(z.string(), z.string('must be text'), 'must be a map').default({}),
});

const schema = strictFields({
  paths: folders,
  scan: folders,
  scan_interval: seconds(0).default(30),
  registry: z
    .preprocess(
      (given) => [given].flat().map((one) => (typeof one === 'string' ? { url: one } : one)),
      z.array(registry),
    )
    .default([]),
  config: z
    .record(
      z.string(),
      z.record(z.string(), z.unknown(), 'must be a map of values').nullable(),
      'must be a map by plugin name',
    )
    .default({}),
  tenants: z.record(z.string(), patterns, 'must be a map of tenants to plugin names').default({}),
  trusted: patterns.default([]),
  admin_roles: list(z.string('must be a role'), 'roles').default(['plugin-admin']),
  rollouts: z.record(pluginName, rolloutRule, 'must be a map by plugin name').default({}),
  promoted: z
    .record(pluginName, pluginVersion, 'must be a map of plugin names to versions')
    .default({}),
  idle_timeout: seconds(0.01).default(60),
});

/** The `plugins` section of the config, checked and with its defaults. */
export type Section = z.infer<typeof schema>;

export function parseSection(raw: unknown): Section {
  return parseAt(schema, raw ?? {}, ['plugins']);
}

/** Throws `CONFIG_INVALID`, naming fields by their place in the config. */
export function parseAt<Value>(shape: z.ZodType<Value>, raw: unknown, place: string[]): Value {
  const parsed = shape.safeParse(raw);
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.map((issue) =>
    describeIssue({ ...issue, path: [...place, ...issue.path] }, ''),
  );
  throw new ToolyardError('CONFIG_INVALID', issues.join(' '));
}

export function isAmong(name: string, given: readonly string[]): boolean {
  return given.includes(name) || given.includes(name.replace(/\..*/, '.*'));
}

/** A plugin's config values, whether its name is one key or two nested ones. */
export function configOf({ config }: Section, name: string): JsonObject {
  const [namespace = '', local = ''] = name.split('.');
  const values = config[name] ?? config[namespace]?.[local];
  return isJsonObject(values) ? values : {};
}

/** The tenants that the section gives a plugin to. None means that it is for everybody. */
export function tenantsOf({ tenants }: Section, name: string): string[] {
  return Object.keys(tenants).filter((tenant) => isAmong(name, tenants[tenant] ?? []));
}
