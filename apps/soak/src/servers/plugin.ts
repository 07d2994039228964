import { type Order, processBody, work } from './work.js';

type Context = Parameters<typeof work>[2] & { plugin: { name: string } };

/** The module of both `plugin.read` and `plugin.write`. */
export default async function run(order: Order, context: Context): Promise<{ answer: string }> {
  const tool = context.plugin.name.replace('plugin.', '');
  return { answer: await work(tool, order, context, processBody()) };
}
