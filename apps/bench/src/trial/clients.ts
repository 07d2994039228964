import { setTimeout as sleep } from 'node:timers/promises';
import { PROBES, scriptOf } from '../servers/reference-servers.js';
import type { Contender } from './contender.js';
import type { Figures, Fleet } from './job.js';
import { totalOf, weighTree } from './process-tree.js';

/** Long enough for what a start leaves to do, such as saving lists. */
const SETTLE_MS = 2000;

/** The memory of all that serves the clients, once each has listed and has called every server. */
export async function weighClients(
  open: () => Promise<Contender>,
  { clients = 1 }: Fleet,
  quick = false,
): Promise<Figures> {
  const contender = await open();
  const listed = Object.values(await contender.list());
  for (const { server, tool, args, gives } of PROBES) {
    const results = await (await contender.tool(server, tool))(args);
    if (
      count([results].flat(), gives) !== clients ||
      count(listed, `"${server}__${tool}"`) !== clients
    )
      throw new Error(`Not every client could use "${server}": ${JSON.stringify(results)}`);
  }
  if (!quick) await sleep(SETTLE_MS);
  const tree = weighTree([process.pid, ...(contender.detached ?? [])]);
  // The clients are in this process, and are the same on both sides.
  tree.delete(process.pid);
  const all = [...tree.values()];
  await contender.close();
  const scripts = PROBES.map(({ server }) => scriptOf(server));
  const servers = all.filter(({ args }) => args.some((arg) => scripts.includes(arg)));
  if (servers.some(({ pssMiB }) => pssMiB === 0)) throw new Error('/proc gave no memory figures.');
  return {
    treePssMiB: totalOf(all, 'pssMiB'),
    treeRssMiB: totalOf(all, 'rssMiB'),
    serversPssMiB: totalOf(servers, 'pssMiB'),
    processes: all.length,
    spawnsPerServer: servers.length / scripts.length,
  };
}

/** How many of these hold the text. An error that quotes it does not count. */
function count(values: readonly unknown[], text: string): number {
  return values
    .map((value) => JSON.stringify(value))
    .filter((json) => json.includes(text) && !json.includes('"isError":true')).length;
}
