import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { testTransport } from '@toolyard/sdk/testing';
import { beforeEach, test } from 'vitest';
import { needProgram } from '../../../test-support/programs.js';
import { scratchFolder } from '../../../test-support/scratch.js';
import { isAlive, pidsIn } from '../../sdk/test/processes.js';
import { inlinePython } from './inline-python.js';

// Filled once, uv's cache spares every later start its questions to the index.
let cached: Promise<unknown> | undefined;
beforeEach(async (context) => {
  cached ??= promisify(execFile)(needProgram(context, 'uvx'), ['--with', 'mcp<3', 'python', '-V']);
  await cached;
});

testTransport(
  test,
  async () => {
    const pidFile = join(scratchFolder(), 'pids');
    const code = readFileSync(new URL('../test/contract_server.py', import.meta.url), 'utf8');
    return {
      transport: inlinePython(),
      config: {
        type: 'inline_python',
        name: 'subject',
        code,
        envs: { PID_FILE: pidFile, UV_OFFLINE: '1' },
      },
      running: () => pidsIn(pidFile).filter(isAlive).length,
    };
  },
  { isolation: true, timeoutMs: 55_000 },
);
