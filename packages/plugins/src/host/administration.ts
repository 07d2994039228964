import { type Caller, nearNames, ToolyardError } from '@toolyard/core';
import semver from 'semver';
import { findingOf } from '../discovery/plugin-package.js';
import type { Sources } from '../discovery/sources.js';
import type { Catalog } from '../versions/catalog.js';
import type { Plugin } from '../versions/plugin.js';
import type { Version } from '../versions/version.js';
import type { PluginHost } from './plugin-host.js';
import type { Reconciler } from './reconciler.js';
import { readSource } from './registration.js';
import { configOf, parseAt, rolloutRule, type Section } from './section.js';
import { statusOf } from './status.js';

interface Parts {
  section(): Section;
  catalog: Catalog;
  sources: Sources;
  reconciler(): Reconciler;
  /** Resolves when what the sources hold has taken effect. */
  apply(): Promise<void>;
}

type Administration = Pick<
  PluginHost,
  'register' | 'unregister' | 'promote' | 'demote' | 'rollOut'
>;

/** The changes that can be made at run time, and who may make them. */
export function administration({
  section,
  catalog,
  sources,
  reconciler,
  apply,
}: Parts): Administration {
  function authorize(caller: Caller | undefined, name?: string): void {
    const { admin_roles } = section();
    if (caller && !caller.roles?.some((role) => admin_roles.includes(role))) {
      const roles = admin_roles.join(' or ') || 'that plugins.admin_roles names';
      throw new ToolyardError(
        'FORBIDDEN',
        `Only a caller with the role ${roles} may change plugins.`,
      );
    }
    const tenant = caller?.tenant;
    if (tenant === undefined || name === undefined) return;
    const isOwn = (tenants: readonly string[] | undefined) =>
      tenants?.length === 1 && tenants[0] === tenant;
    const foreign = catalog.plugins
      .get(name)
      ?.versions.some(({ content }) => !isOwn(content.tenants));
    // A name that others wait for, as a dependency or with config, is no tenant's to take.
    const awaited = catalog.versions.some(
      ({ manifest, content }) => name in manifest.requires.plugins && !isOwn(content.tenants),
    );
    if (foreign || awaited || Object.keys(configOf(section(), name)).length > 0) {
      throw new ToolyardError(
        'FORBIDDEN',
        `The name ${name} is not the tenant ${tenant}'s alone. Use another.`,
      );
    }
  }

  function named(name: string): Plugin {
    const plugin = catalog.plugins.get(name);
    if (plugin) return plugin;
    const [near] = nearNames(name, [...catalog.plugins.keys()]);
    throw new ToolyardError(
      'NOT_FOUND',
      `There is no plugin ${name}.${near ? ` Did you mean ${near}?` : ''}`,
    );
  }

  return {
    async register(source, { caller, tenants } = {}) {
      authorize(caller);
      const read = await readSource(source, (path) => sources.resolve(path));
      const { name, version } = read.manifest;
      authorize(caller, name);
      const scope = caller?.tenant === undefined ? tenants : [caller.tenant];
      const digest = `${read.digest}${JSON.stringify(scope) ?? ''}`;
      const content = { ...read, digest, tenants: scope, local: read.local && !caller };
      const origin = `registered:${name}@${version}`;
      refuseOtherTenants(catalog.plugins.get(name), origin, scope);
      const earlier = sources.registered.get(origin);
      sources.registered.set(origin, findingOf(origin, content));
      await apply();
      const added = catalog.versions.find(
        (one) => one.origin === origin && one.content.digest === digest,
      );
      const failure = added?.unmet ?? added?.failure;
      if (!failure) return statusOf(named(name), reconciler());
      if (earlier) sources.registered.set(origin, earlier);
      else sources.registered.delete(origin);
      await apply();
      throw new ToolyardError('START_FAILED', failure);
    },

    async unregister(name, version, { caller } = {}) {
      authorize(caller, name);
      const origins = [...sources.registered.keys()].filter((origin) =>
        version
          ? origin === `registered:${name}@${version}`
          : origin.startsWith(`registered:${name}@`),
      );
      if (origins.length === 0) {
        const message = `${name}${version ? ` ${version}` : ''} was not registered at run time. Remove it at its source.`;
        throw new ToolyardError('NOT_FOUND', message);
      }
      for (const origin of origins) sources.registered.delete(origin);
      // What is removed on purpose is not kept for want of a successor.
      for (const one of catalog.versions) if (origins.includes(one.origin)) one.served = false;
      await apply();
    },

    async promote(name, version, { caller } = {}) {
      authorize(caller, name);
      const numbers = named(name).versions.map(({ number }) => number);
      const chosen = numbers.find((number) => number === (version ?? number));
      if (!chosen) {
        throw new ToolyardError(
          'NOT_FOUND',
          `${name} has no version ${version}. It has ${numbers.join(', ')}.`,
        );
      }
      await reconciler().decide(name, chosen, 'promoted');
      await apply();
      return statusOf(named(name), reconciler());
    },

    async demote(name, version, { caller } = {}) {
      authorize(caller, name);
      const plugin = named(name);
      reconciler().trials.reopen(demotable(plugin, version, section()));
      await reconciler().decide(name, version, undefined);
      // What has served is never withheld, and the versions above may have come in behind this one.
      for (const one of plugin.versions) if (semver.gte(one.number, version)) one.served = false;
      await apply();
      return statusOf(named(name), reconciler());
    },

    async rollOut(name, rollout, { caller } = {}) {
      authorize(caller, name);
      reconciler().rules.set(named(name).name, parseAt(rolloutRule, rollout, ['rollout']));
      await apply();
    },
  };
}

/** The version of this number, if its promotion can be taken back. */
function demotable(plugin: Plugin, number: string, section: Section): Version {
  const { name, versions } = plugin;
  const version = versions.find((one) => one.number === number && plugin.isPromoted(one));
  if (!version) throw new ToolyardError('NOT_FOUND', `${name} has no promoted version ${number}.`);
  if (section.promoted[name] === number) {
    const message = `${name} ${number} is promoted by the config. Remove it from plugins.promoted, and restart.`;
    throw new ToolyardError('CONFIG_INVALID', message);
  }
  if (versions.some((one) => one.eligible && semver.lt(one.number, number))) return version;
  throw new ToolyardError(
    'UNAVAILABLE',
    `No version of ${name} below ${number} is left to serve. Put one back at its source first.`,
  );
}

/** Versions answer for each other, so all those of one name must be for the same callers. */
function refuseOtherTenants(
  plugin: Plugin | undefined,
  origin: string,
  tenants: readonly string[] | undefined,
): void {
  const keyOf = (names: readonly string[] | undefined) => JSON.stringify(names?.toSorted());
  const rival = plugin?.versions.find(
    (one) => one.present && one.origin !== origin && keyOf(one.content.tenants) !== keyOf(tenants),
  );
  if (!plugin || !rival) return;
  throw new ToolyardError(
    'NAME_CONFLICT',
    `${plugin.name} ${rival.number} is for other tenants. Register this version for the same ones, or under another name.`,
  );
}
