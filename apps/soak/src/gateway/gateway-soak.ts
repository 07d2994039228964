import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { messageOf } from '@toolyard/core';
import { patiently } from '../caller.js';
import type { Findings } from '../checks/findings.js';
import type { Random } from '../random.js';
import { Client } from './client.js';
import { GatewayProcess } from './gateway-process.js';
import { ORDEALS, type Stage } from './ordeals.js';

export interface GatewaySoak {
  folder: string;
  random: Random;
  rounds: number;
  findings: Findings;
  patienceMs: number;
  /** The script that takes the arguments of `toolyard`. Default: the real one. */
  program?: string;
}

/** Puts one gateway through every ordeal, `rounds` times, while a tenant goes on calling. Counts them. */
export async function soakGateway(soak: GatewaySoak): Promise<Record<string, number>> {
  const { folder, random, rounds, findings } = soak;
  const program =
    soak.program ?? fileURLToPath(new URL('../bin/toolyard.js', import.meta.resolve('toolyard')));
  const started: GatewayProcess[] = [];
  const start = (...flags: string[]): GatewayProcess => {
    const gateway = new GatewayProcess(program, folder, flags);
    started.push(gateway);
    return gateway;
  };
  const counts: Record<string, number> = {};
  let files = 0;
  let over = false;

  async function keepCalling(bystander: Client): Promise<void> {
    while (!over) {
      const { pid, text } = await bystander.call('calm');
      if (!pid) findings.add('fairness', `a bystander got: ${text}`);
      await sleep(20);
    }
  }

  async function exercise(): Promise<void> {
    const gateway = start('--http', '0', '--json');
    const [announced] = await once(gateway.child.stdout, 'data');
    const { url }: { url: string } = JSON.parse(announced);
    const north = await new Client(url, 'north', findings).open();
    const south = await new Client(url, 'south', findings).open();
    const stage: Omit<Stage, 'clients'> = {
      gateway,
      startOnStdio: () => start(),
      newFile() {
        const file = join(folder, `file-${files++}`);
        writeFileSync(file, '');
        return file;
      },
    };
    const calling = keepCalling(south).catch((error) =>
      findings.add('fairness', `a bystander's call failed: ${messageOf(error)}`),
    );
    for (let round = 0; round < rounds; round++) {
      for (const [name, { check, run }] of random.shuffled(Object.entries(ORDEALS))) {
        counts[name] = round + 1;
        const fault = await run({ ...stage, clients: [north, south] }).catch(messageOf);
        if (fault) findings.add(check, `${name}: ${fault}`);
      }
    }
    over = true;
    await calling;
  }

  try {
    await patiently({ findings, patienceMs: soak.patienceMs * rounds }, 'the gateway', exercise());
  } finally {
    over = true;
    await Promise.all(started.map((gateway) => gateway.stop()));
  }
  return counts;
}
