import { median } from '../statistics.js';
import { checkText } from './checks.js';
import type { Contender } from './contender.js';
import type { Figures, Fleet } from './job.js';

const TIMED_COMMANDS = 5;

/** Whole commands, from their spawn to their exit, that call `echo` of the `everything` server. */
export async function timeCommands(
  open: () => Promise<Contender>,
  _: Fleet,
  quick = false,
): Promise<Figures> {
  const contender = await open();
  const echo = await contender.tool('everything', 'echo');
  const times: number[] = [];
  for (let count = 0; count <= (quick ? 1 : TIMED_COMMANDS); count++) {
    const start = performance.now();
    const result = await echo({ message: `call ${count}` });
    // The first saves the list of tools and fills the caches, as on a machine that is in use.
    if (count > 0) times.push(performance.now() - start);
    checkText(result, `Echo: call ${count}`);
  }
  await contender.close();
  const starts = await contender.starts?.();
  return { commandMs: median(times), spawnsPerServer: starts };
}
