import { checkList, checkText, textOf } from './checks.js';
import type { Contender } from './contender.js';
import type { Figures, Fleet } from './job.js';
import { heapKept, untilIdle } from './quiet.js';
import { countSpawns, toolOf } from './servers.js';

const MIB = 1024 * 1024;
const BATCH_MS = 60;

/** From nothing to a list of every tool. */
export async function timeFirstList(
  open: () => Promise<Contender>,
  fleet: Fleet,
): Promise<Figures> {
  const { contender, figures } = await firstList(open, fleet);
  await contender.close();
  return figures;
}

/** The first list, and then lists of what has not changed. */
export async function timeLists(open: () => Promise<Contender>, fleet: Fleet): Promise<Figures> {
  const { contender, figures } = await firstList(open, fleet);
  const spawnsPerServer = countSpawns() / fleet.servers;
  const received = await toolOf(contender, 'received');
  await untilIdle();
  await repeatList(contender);
  const before = Number(textOf(await received({})));
  const { repeatListUs, lists } = await repeatList(contender);
  // The second question is itself a message.
  const messages = Number(textOf(await received({}))) - before - 1;
  checkList(await contender.list(), fleet);
  await contender.close();
  return { ...figures, spawnsPerServer, repeatListUs, repeatListMessages: messages / lists };
}

async function firstList(open: () => Promise<Contender>, fleet: Fleet) {
  const heapBefore = heapKept();
  const cpuBefore = process.cpuUsage();
  const start = performance.now();
  const contender = await open();
  const list = await contender.list();
  const firstListMs = performance.now() - start;
  const { user, system } = process.cpuUsage(cpuBefore);
  const rssMiB = process.memoryUsage.rss() / MIB;
  const heapKeptMiB = (heapKept() - heapBefore) / MIB;
  checkList(list, fleet);
  const echo = await toolOf(contender, 'echo');
  checkText(await echo({ text: 'listed' }), 'listed');
  const figures = { firstListMs, firstListCpuMs: (user + system) / 1000, rssMiB, heapKeptMiB };
  return { contender, figures };
}

/** A cached list is quicker than the clock, so the clock is read after runs that double in length. */
async function repeatList(contender: Contender): Promise<{ repeatListUs: number; lists: number }> {
  const start = performance.now();
  let lists = 0;
  for (let run = 1; performance.now() - start < BATCH_MS; run *= 2) {
    for (let done = 0; done < run; done++) await contender.list();
    lists += run;
  }
  return { repeatListUs: ((performance.now() - start) * 1000) / lists, lists };
}
