import type { PluginStatus } from '@toolyard/plugins';
import * as z from 'zod';
import { type DemoStep, demoRunner } from '../demos/demo.js';
import { DEMOS } from '../demos/demos.js';
import { type Context, method, type Request } from './method.js';

const none = z.object({});
const fraction = z.number().min(0).max(1);
const pluginVersion = z.object({ name: z.string(), version: z.string() });

/** Demos, rollouts and plugins. */
export function operationMethods(context: Context) {
  const { yard, demoYard, entries, exporter, rollouts, rolloutDemo } = context;
  const runDemo = demoRunner(DEMOS, demoYard, entries);

  /** Tells the export of a plugin's promotion, and the page which version serves now. */
  function noted(plugin: PluginStatus | undefined): { serving?: string } {
    const highest = plugin?.versions.find(({ promoted }) => promoted);
    if (plugin) exporter.promotions.set(plugin.name, highest?.version);
    return { serving: plugin?.serving };
  }

  return {
    listDemos: method(none, () => DEMOS.map(({ id, title, summary }) => ({ id, title, summary }))),
    runDemo: method(z.object({ id: z.string() }), ({ id }, { emit }: Request<DemoStep>) =>
      runDemo(id, emit),
    ),
    startRolloutDemo: method(z.object({ share: fraction, failureRate: fraction }), (options) =>
      rolloutDemo.start(options),
    ),
    endRolloutDemo: method(none, () => rolloutDemo.end()),
    decideRollout: method(
      z.object({ name: z.string(), decision: z.enum(['promote', 'rollBack', 'reset']) }),
      async ({ name, decision }) => {
        const plugin = yard.plugins?.status().plugins.find((it) => it.rollout?.name === name);
        const versionThatIs = (wanted: string) =>
          plugin?.versions.find((it) => it.state === wanted);
        const tried = versionThatIs('candidate') ?? versionThatIs('rolled_back');
        await rollouts.decide(name, decision);
        if (tried && decision === 'promote') exporter.promotions.set(name, tried.version);
      },
    ),
    rescanPlugins: method(none, () => yard.plugins?.rescan()),
    promotePlugin: method(pluginVersion, async ({ name, version }) =>
      noted(await yard.plugins?.promote(name, version)),
    ),
    demotePlugin: method(pluginVersion, async ({ name, version }) =>
      noted(await yard.plugins?.demote(name, version)),
    ),
  };
}
