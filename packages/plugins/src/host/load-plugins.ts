import { type Attachment, type Middleware, messageOf, ToolyardError } from '@toolyard/core';
import { settlesWithin } from '@toolyard/core/timing';
import { rollouts as newRollouts } from '@toolyard/policy';
import { defineTransport } from '@toolyard/sdk';
import type { SectionArgument } from '@toolyard/sdk/sections';
import { z } from 'zod';
import { Sources } from '../discovery/sources.js';
import { Catalog } from '../versions/catalog.js';
import { administration } from './administration.js';
import { DependencyCalls } from './dependency-calls.js';
import { PLUGIN_TYPE } from './namespaces.js';
import type { PluginHost, PluginHostOptions } from './plugin-host.js';
import { Reconciler } from './reconciler.js';
import { ONE_FOR_ALL, parseSection, type Section, type sectionSchema } from './section.js';
import { statusOf } from './status.js';

/** A source that is slower than this brings its plugins later. */
const FIRST_SCAN_WAIT_MS = 10_000;
/** How long the folders' plugins wait to learn of other versions in a registry. */
const REGISTRY_WAIT_MS = 1000;

/** Makes a host for a config with no `plugins` section. */
export function loadPlugins(): Promise<PluginHost>;
/**
 * Finds the plugins in the folders that the config's `plugins` section names. It runs none of their
 * code, and leaves registries to `start()`. It rejects with `CONFIG_INVALID` for a wrong section; a
 * broken plugin only shows in the status.
 */
export function loadPlugins<const Given extends object>(
  raw: SectionArgument<Given, typeof sectionSchema>,
  options?: PluginHostOptions,
): Promise<PluginHost>;
export async function loadPlugins(
  raw?: unknown,
  options: PluginHostOptions = {},
): Promise<PluginHost> {
  return (await loadHost(parseSection(raw), options)).host;
}

/** A host, and the way to give it another section while it runs. */
export interface ReloadableHost {
  host: PluginHost;
  /** Reads the section's new folders. Nothing changes until the function that it gives is called. */
  prepare(section: Section): Promise<() => void>;
  /** The section by which it runs now. */
  section(): Section;
}

export async function loadHost(
  first: Section,
  options: PluginHostOptions,
): Promise<ReloadableHost> {
  const { baseFolder = process.cwd(), environment = process.env, services = {} } = options;
  let section = first;
  const sources = new Sources(baseFolder, { environment, secrets: options.secrets });
  const catalog = new Catalog();
  const calls = new DependencyCalls(catalog);
  const rollouts = options.rollouts ?? newRollouts();
  let attachment: Attachment | undefined;
  let running: Reconciler | undefined;
  let starting: Promise<void> | undefined;
  let timer: NodeJS.Timeout | undefined;

  (await prepare(first))();

  async function prepare(next: Section): Promise<() => void> {
    const places = await sources.prepare(next, absorb);
    await waitAtMost(FIRST_SCAN_WAIT_MS, places.scanned);
    return () => {
      const before = section;
      section = next;
      places.commit();
      catalog.absorb(sources.findings);
      if (!running) return;
      running.sectionChanged(before);
      running.settle();
      keepScanning();
      sweep(true).catch(report);
    };
  }

  function keepScanning(): void {
    clearInterval(timer);
    if (section.scan_interval > 0)
      timer = setInterval(() => sweep(false).catch(report), section.scan_interval * 1000).unref();
  }

  function report(error: unknown): void {
    attachment?.warn(`Plugins could not be scanned: ${messageOf(error)}`);
  }

  function absorb(): void {
    catalog.absorb(sources.findings);
    running?.settle();
  }

  function attached(): Attachment {
    if (attachment) return attachment;
    const message =
      "The plugin host has no manager. Put its `transport` and `middleware` in the manager's options.";
    throw new ToolyardError('CONFIG_INVALID', message);
  }

  function reconciler(): Reconciler {
    if (running) return running;
    throw new ToolyardError(
      'UNAVAILABLE',
      'The plugin host is not running. Call its `start()` first.',
    );
  }

  async function sweep(onDemand: boolean): Promise<void> {
    const started = reconciler();
    await Promise.all([sources.scan(absorb, !onDemand), started.refresh(onDemand)]);
  }

  async function begin(given: Attachment, lazy: boolean): Promise<void> {
    running = new Reconciler({
      section: () => section,
      catalog,
      calls,
      rollouts,
      services,
      attachment: given,
    });
    running.lazy = lazy;
    running.settle();
    keepScanning();
    const scans = sources.scanRegistries(absorb).map((scan) => scan.catch(report));
    for (const scan of scans) given.expectExtensions(scan);
    const scanned = waitAtMost(FIRST_SCAN_WAIT_MS, Promise.all(scans));
    const lacksDependency = catalog.versions.some(({ manifest }) =>
      Object.keys(manifest.requires.plugins).some((name) => !catalog.plugins.has(name)),
    );
    // Nothing is loaded or warned of before the first refresh.
    await (lacksDependency ? scanned : waitAtMost(REGISTRY_WAIT_MS, scanned));
    await running.refresh(false);
    await scanned;
  }

  async function apply(): Promise<void> {
    const started = reconciler();
    catalog.absorb(sources.findings);
    await started.settled();
    // The manager renews a changed list a moment later, unless somebody asks for it.
    if (!started.lazy) await attached().manager.listTools();
  }

  const route: Middleware = options.rollouts
    ? (call, next) => calls.route(call, next)
    : (call, next) => calls.route(call, (change) => (change ? next(change) : rollouts(call, next)));

  route.attach = (given) => {
    attachment = given;
    if (!options.rollouts) rollouts.attach?.(given);
    given.defer(async () => {
      clearInterval(timer);
      await Promise.all([running?.close(), sources.close()]);
    });
  };

  const host: PluginHost = {
    transport: defineTransport({
      type: PLUGIN_TYPE,
      config: z.object({
        per: z.never(`cannot be set, nor \${caller:…} used: ${ONE_FOR_ALL}`).optional(),
      }),
      connect: ({ name }, context) => reconciler().connect(name, context),
    }),
    middleware: route,
    async start({ lazy = false } = {}) {
      starting ??= begin(attached(), lazy);
      await starting;
      await reconciler().settled();
    },
    status() {
      const plugins = [...catalog.plugins.values()].sort((a, b) => (a.name < b.name ? -1 : 1));
      const status = {
        plugins: plugins.map((plugin) => statusOf(plugin, running)),
        problems: (running ?? catalog).problems(),
      };
      return attachment?.manager.redact(status) ?? status;
    },
    async rescan() {
      await sweep(true);
      await apply();
    },
    ...administration({ section: () => section, catalog, sources, reconciler, apply }),
  };
  return { host, prepare, section: () => section };
}

/** A failure within the time is passed on. */
async function waitAtMost(ms: number, work: Promise<unknown>): Promise<void> {
  if (await settlesWithin(ms, work)) await work;
}
