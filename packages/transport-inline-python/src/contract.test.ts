import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { testTransport } from '@toolyard/sdk/testing';
import { beforeEach, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { isAlive, pidsIn } from '../../sdk/test/processes.js';
import { inlinePython } from './inline-python.js';

beforeEach((context) => void needProgram(context, 'uvx'));

testTransport(
  test,
  async () => {
    const pidFile = join(scratchFolder(), 'pids');
    const code = readFileSync(new URL('../test/contract_server.py', import.meta.url), 'utf8');
    return {
      transport: inlinePython(),
      config: { type: 'inline_python', name: 'subject', code, envs: { PID_FILE: pidFile } },
      running: () => pidsIn(pidFile).filter(isAlive).length,
    };
  },
  { timeoutMs: 55_000 },
);
