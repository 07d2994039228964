import { setTimeout as sleep } from 'node:timers/promises';
import { publishedServer } from '../servers/published-servers.js';
import type { Contender } from './contender.js';
import type { Figures, Fleet } from './job.js';
import { totalOf, weighTree } from './process-tree.js';

/** Long enough for what a start leaves to do. */
const SETTLE_MS = 500;

/** From nothing to the list of a server from a registry, and then the memory of the host and all below it. */
export async function timePublished(
  open: () => Promise<Contender>,
  { runner = 'npx' }: Fleet,
  quick = false,
): Promise<Figures> {
  const { server, probe } = publishedServer(runner);
  const start = performance.now();
  const contender = await open();
  const list = await contender.list();
  const firstListMs = performance.now() - start;
  const names: string[] = Array.isArray(list) ? list.map(({ name }) => name) : Object.keys(list);
  if (!names.some((name) => name.endsWith(probe.tool)))
    throw new Error(`It listed ${names.length} tools, and not ${probe.tool}.`);
  const result = JSON.stringify(await (await contender.tool(server.name, probe.tool))(probe.args));
  if (!result.includes(probe.gives))
    throw new Error(`A call gave the wrong result: ${result.slice(0, 100)}`);

  if (!quick) await sleep(SETTLE_MS);
  const tree = weighTree([process.pid]);
  await contender.close();
  const all = [...tree.values()];
  tree.delete(process.pid);
  const serversPssMiB = totalOf([...tree.values()], 'pssMiB');
  if (serversPssMiB === 0) throw new Error('/proc gave no memory figures.');
  return {
    firstListMs,
    treeRssMiB: totalOf(all, 'rssMiB'),
    treePssMiB: totalOf(all, 'pssMiB'),
    serversPssMiB,
    processes: all.length,
  };
}
