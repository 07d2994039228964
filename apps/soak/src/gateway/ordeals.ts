import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Check } from '../checks/findings.js';
import { type Client, callMessage, HELLO } from './client.js';
import { type GatewayProcess, HASTY_SECONDS, HEAP_MB } from './gateway-process.js';

/** Its heap, its code and its buffers. A stalled reader is sent more than this. */
const MOST_HELD_MB = 3 * HEAP_MB;
const UNREAD_MB = 400;
const DEAF_CALLS = 30;
const LEAST_CALLS_IN_FLOOD = 10;

/** What an ordeal works with. */
export interface Stage {
  gateway: GatewayProcess;
  clients: readonly [Client, Client];
  startOnStdio(): GatewayProcess;
  /** The path of a new, empty file. */
  newFile(): string;
}

/** Brings about one fault, and says what went wrong, if anything did. */
interface Ordeal {
  check: Check;
  run(stage: Stage): Promise<string | undefined>;
}

const linesIn = (file: string): number => readFileSync(file, 'utf8').split('\n').length - 1;

async function until(test: () => boolean): Promise<void> {
  while (!test()) await sleep(10);
}

export const ORDEALS = {
  'stalled HTTP readers': {
    check: 'readers',
    async run({ gateway, clients: [stalled, other] }) {
      const acts = Array.from({ length: UNREAD_MB / 8 }, (_, at) =>
        at % 2 ? { progressMb: 8 } : { resultMb: 8 },
      );
      const hangUps = await Promise.all(acts.map((act) => stalled.callAndStall('wild', act)));
      // Once to let the calls above in, and once to be behind them all.
      for (const extension of ['calm', 'wild']) await other.call(extension);
      const trouble = await gateway.trouble(MOST_HELD_MB);
      for (const hangUp of hangUps) hangUp();
      return trouble;
    },
  },
  'a stalled stdio reader': {
    check: 'readers',
    async run({ startOnStdio, newFile }) {
      const gateway = startOnStdio();
      const { stdin, stdout } = gateway.child;
      const receipt = newFile();
      stdin.write(`${JSON.stringify(HELLO)}\n`);
      await Promise.race([once(stdout, 'readable'), gateway.exited]);
      stdin.write(
        `${JSON.stringify(callMessage(1, 'wild', { progressMb: UNREAD_MB, receipt }))}\n`,
      );
      await until(() => linesIn(receipt) > 0 || !gateway.running);
      return gateway.trouble(MOST_HELD_MB).finally(() => gateway.stop());
    },
  },
  'a server that stops reading': {
    check: 'lateness',
    async run({ clients: [client], newFile }) {
      const { pid, text } = await client.call('hasty');
      if (!pid) return text;
      const act = { journal: newFile(), padding: 'x'.repeat(2 ** 19) };
      process.kill(pid, 'SIGSTOP');
      const calls = Array.from({ length: DEAF_CALLS }, () => client.call('hasty', act));
      await Promise.all(calls).finally(() => process.kill(pid, 'SIGCONT'));
      while (!(await client.call('hasty')).pid) await sleep(10);
      // The first had been written when the server stopped.
      const ran = linesIn(act.journal);
      return ran > 1 ? `${ran} of ${DEAF_CALLS} calls ran after their timeout` : undefined;
    },
  },
  'a flood': {
    check: 'fairness',
    async run({ clients: [loud, other], newFile }) {
      const journal = newFile();
      let over = false;
      const flood = loud.call('wild', { journal, noiseMb: 4 }).finally(() => {
        over = true;
      });
      await until(() => over || linesIn(journal) > 0);
      let served = 0;
      while (!over) if ((await other.call('calm')).pid) served++;
      const { pid, text } = await flood;
      if (!pid) return text;
      return served < LEAST_CALLS_IN_FLOOD ? `only ${served} other calls were served` : undefined;
    },
  },
  'a suspended host': {
    check: 'suspension',
    async run({ gateway, clients: [client], newFile }) {
      const journal = newFile();
      const calling = client.call('hasty', { journal, delayMs: 200 });
      await until(() => linesIn(journal) > 0);
      gateway.child.kill('SIGSTOP');
      await sleep(HASTY_SECONDS * 1000 + 200);
      gateway.child.kill('SIGCONT');
      const { pid, text } = await calling;
      return pid ? undefined : text;
    },
  },
  'a crash of a shared server': {
    check: 'recovery',
    async run({ clients: [one, other] }) {
      await one.call('wild');
      await other.call('wild', { crash: true });
      const { pid, text } = await one.call('wild');
      return pid ? undefined : text;
    },
  },
} satisfies Record<string, Ordeal>;
