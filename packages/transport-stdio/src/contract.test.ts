import { join } from 'node:path';
import { testTransport } from '@toolyard/sdk/testing';
import { test } from 'vitest';
import { scratchFolder } from '../../../test-support/scratch.js';
import { isAlive, pidsIn } from '../../sdk/test/processes.js';
import { fixture } from '../test/harness.js';
import { stdio } from './stdio.js';

testTransport(
  test,
  async () => {
    const pidFile = join(scratchFolder(), 'pids');
    const args = [fixture('contract-server.mjs'), pidFile];
    return {
      transport: stdio(),
      config: { type: 'stdio', name: 'subject', cmd: process.execPath, args },
      running: () => pidsIn(pidFile).filter(isAlive).length,
    };
  },
  { isolation: true, tasks: true, credentials: { envs: { TOKEN: '${caller:TOKEN}' } } },
);
