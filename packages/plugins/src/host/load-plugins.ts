import { type Attachment, type Middleware, messageOf, ToolyardError } from '@toolyard/core';
import { rollouts as newRollouts } from '@toolyard/policy';
import { defineTransport } from '@toolyard/sdk';
import { z } from 'zod';
import { Sources } from '../discovery/sources.js';
import { Catalog } from '../versions/catalog.js';
import { administration } from './administration.js';
import { DependencyCalls } from './dependency-calls.js';
import { PLUGIN_TYPE } from './namespaces.js';
import type { PluginHost, PluginHostOptions } from './plugin-host.js';
import { Reconciler } from './reconciler.js';
import { parseSection } from './section.js';
import { statusOf } from './status.js';

/** A source that is slower than this brings its plugins later. */
const FIRST_SCAN_WAIT_MS = 10_000;

/**
 * Finds the plugins that the config's `plugins` section names, and runs none of their code. It
 * rejects with `CONFIG_INVALID` for a wrong section; a broken plugin only shows in the status.
 */
export async function loadPlugins(
  raw?: unknown,
  options: PluginHostOptions = {},
): Promise<PluginHost> {
  const { baseFolder = process.cwd(), environment = process.env, services = {} } = options;
  const section = parseSection(raw);
  const sources = new Sources(section, baseFolder, environment);
  const catalog = new Catalog();
  const calls = new DependencyCalls(catalog);
  const rollouts = options.rollouts ?? newRollouts();
  let attachment: Attachment | undefined;
  let running: Reconciler | undefined;
  let timer: NodeJS.Timeout | undefined;

  await new Promise<void>((resolve, reject) => {
    const patience = setTimeout(resolve, FIRST_SCAN_WAIT_MS);
    sources
      .scan(absorb)
      .then(resolve, reject)
      .finally(() => clearTimeout(patience));
  });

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

  return {
    transport: defineTransport({
      type: PLUGIN_TYPE,
      config: z.object({}),
      connect: ({ name }, context) => reconciler().connect(name, context),
    }),
    middleware: route,
    async start({ lazy = false } = {}) {
      if (running) return running.settled();
      const { warn } = attached();
      running = new Reconciler({
        section,
        catalog,
        calls,
        rollouts,
        services,
        attachment: attached(),
      });
      running.lazy = lazy;
      running.settle();
      const tick = () =>
        sweep(false).catch((error) => warn(`Plugins could not be scanned: ${messageOf(error)}`));
      if (section.scan_interval > 0)
        timer = setInterval(tick, section.scan_interval * 1000).unref();
      await running.refresh(false);
      await running.settled();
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
    ...administration({ section, catalog, sources, reconciler, apply }),
  };
}
