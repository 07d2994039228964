import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { OUTCOME_FILE } from './job.js';

const built = (path: string) => new URL(`../../dist/${path}.js`, import.meta.url);

test.concurrent.for(['stored', 'sessions own-tool'])(
  'a caller has a standing stream and under 150 kB of heap, of which little stays: %s',
  { timeout: 180_000 },
  async (variant, { onTestFinished }) => {
    const cwd = await mkdtemp(join(tmpdir(), 'toolyard-bench-'));
    onTestFinished(() => rm(cwd, { recursive: true, force: true }));
    const fleet = { servers: 1, tools: 100, callers: 250 };
    const job = { module: built('contenders/many-callers'), variant, work: 'callers', fleet };
    const args = ['--expose-gc', fileURLToPath(built('trial/main')), JSON.stringify(job)];
    await promisify(execFile)(process.execPath, args, {
      cwd,
      env: { HOME: cwd, TOOLYARD_HOME: cwd },
    });
    const { figures, error } = JSON.parse(await readFile(join(cwd, OUTCOME_FILE), 'utf8'));
    expect(error).toBeUndefined();
    expect(figures.callerSockets).toBeGreaterThanOrEqual(1);
    expect(figures.callerHeapKB).toBeLessThan(150);
    expect(figures.evictedHeapKB).toBeLessThan(figures.callerHeapKB / 2);
  },
);
