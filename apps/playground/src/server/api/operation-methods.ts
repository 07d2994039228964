import * as z from 'zod';
import { type DemoStep, demoRunner } from '../demos/demo.js';
import { DEMOS } from '../demos/demos.js';
import { type Context, method, type Request } from './method.js';

const none = z.object({});
const fraction = z.number().min(0).max(1);

/** Demos, rollouts and plugins. */
export function operationMethods(context: Context) {
  const { yard, demoYard, entries, exporter, rollouts, rolloutDemo } = context;
  const runDemo = demoRunner(DEMOS, demoYard, entries);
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
      async ({ name, decision }) => void (await rollouts.ownerOf(name)[decision](name)),
    ),
    rescanPlugins: method(none, () => yard.plugins?.rescan()),
    promotePlugin: method(
      z.object({ name: z.string(), version: z.string() }),
      async ({ name, version }) => {
        await yard.plugins?.promote(name, version);
        exporter.promotions.set(name, version);
      },
    ),
  };
}
