import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import { findMask } from '@toolyard/core/secrets';
import { findReferences } from '@toolyard/core/variables';
import { withShortForm } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { pluginName, pluginVersion } from '../manifest/manifest-schema.js';
import { describeIssue, strictFields } from '../manifest/strict-fields.js';

const DAY = 86_400;

/** Why plugins take neither `per` nor a caller's credentials, and what to do. */
export const ONE_FOR_ALL =
  "a plugin's processes and config serve all callers. Give it a service, which is told each call's caller, or run it as a stdio extension.";

const list = (item: z.ZodType<string, string>, what: string) =>
  withShortForm(z.array(item, `must be a list of ${what}`), item, (raw) =>
    typeof raw === 'string' ? [raw] : raw,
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
const asNamespace = 'must be a namespace, which is the part of a name before the dot';
const asShare = 'must be between 0 and 1';

export const rolloutRule = strictFields({
  share: z
    .number(asShare)
    .min(0, asShare)
    .max(1, asShare)
    .optional()
    .describe('The fraction of callers that it gets. Default 0.1.'),
  version: pluginVersion.optional().describe('The version to try. Default: each new highest one.'),
});

const registry = strictFields({
  url: z
    .string('must be the URL of an index')
    .describe('The URL of an index. It may hold ${env:NAME}.'),
  headers: z
    .record(z.string(), z.string('must be text'), 'must be a map')
    .default({})
    .describe('Sent with its requests. Values may hold ${env:NAME}.'),
});
const urlOrRegistry = z.union([z.string(), registry]);
const registries = withShortForm(
  z.array(registry),
  z.union([urlOrRegistry, z.array(urlOrRegistry)]),
  (raw) => [raw].flat().map((one) => (typeof one === 'string' ? { url: one } : one)),
);

export const sectionSchema = strictFields({
  paths: folders.describe('Plugin folders, which are read once.'),
  scan: folders.describe('Folders of plugin folders, which are read at every scan.'),
  scan_interval: seconds(0).default(30).describe('Seconds between scans; 0 for none.'),
  registry: registries.default([]).describe('Indexes from which plugins are downloaded.'),
  config: z
    .record(
      z.string(),
      z.record(z.string(), z.unknown(), 'must be a map of values').nullable(),
      'must be a map by plugin name',
    )
    .default({})
    .describe('Values by plugin name. They may hold ${env:NAME}.'),
  tenants: z
    .record(z.string(), patterns, 'must be a map of tenants to plugin names')
    .default({})
    .describe('By tenant, the plugins that exist only for the tenants that name them.'),
  disabled: list(z.string(asNamespace).regex(/^[\w-]+$/, asNamespace), 'namespaces')
    .default([])
    .describe('Namespaces whose extension is switched off.'),
  trusted: patterns.default([]).describe("Local modules that run in the host's process."),
  admin_roles: list(z.string('must be a role'), 'roles')
    .default(['plugin-admin'])
    .describe('The roles that may register, promote and roll out. Default plugin-admin.'),
  rollouts: z
    .record(pluginName, rolloutRule, 'must be a map by plugin name')
    .default({})
    .describe('By plugin name, how a new version is tried on a share of the callers.'),
  promoted: z
    .record(pluginName, pluginVersion, 'must be a map of plugin names to versions')
    .default({})
    .describe('By plugin name, a version that serves although it is withheld or on trial.'),
  idle_timeout: seconds(0.01).default(60).describe('Seconds for which an unused process is kept.'),
})
  .prefault({})
  .describe('Where plugins are found, and their settings.');

/** The `plugins` section of the config, checked and with its defaults. */
export type Section = z.infer<typeof sectionSchema>;

export function parseSection(raw: unknown): Section {
  const mask = findMask(raw, ['plugins']);
  if (mask) throw new ToolyardError('CONFIG_INVALID', mask.message);
  const personal = isJsonObject(raw) ? perCallerSetting(raw) : undefined;
  if (personal) throw new ToolyardError('CONFIG_INVALID', `${personal}: ${ONE_FOR_ALL}`);
  return parseAt(sectionSchema, raw ?? {}, ['plugins']);
}

/** Names the first thing in the section that would differ from caller to caller. */
function perCallerSetting(raw: JsonObject): string | undefined {
  const field = ['per', 'max_instances'].find((name) => raw[name] != null);
  if (field) return `\`plugins.${field}\` cannot be set`;
  for (const [name, values] of Object.entries(isJsonObject(raw.config) ? raw.config : {})) {
    const references = findReferences(JSON.stringify(values ?? null), 'explicit');
    const credential = references.find(({ source }) => source === 'caller');
    if (credential) return `\`plugins.config.${name}\` cannot hold \${caller:${credential.name}}`;
  }
  return undefined;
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
