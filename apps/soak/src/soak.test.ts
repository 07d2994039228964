import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { expect, test } from 'vitest';
import { carryProgram, startDockerEngine } from '../../../test-support/docker-engine.js';
import { findProgram } from '../../../test-support/programs.js';
import { DOINGS } from './callers/doings.js';
import { CALLER_CHECKS, CHECKS } from './checks/findings.js';
import { FAULTS } from './faults.js';
import { Random } from './random.js';
import { script } from './script.js';

function node(file: string, args: string[] = [], env = {}) {
  return new Promise((resolve) => {
    const path = fileURLToPath(new URL(file, import.meta.url));
    execFile(
      process.execPath,
      [path, ...args],
      { env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

test.concurrent('a short soak passes every check', { timeout: 400_000 }, async (context) => {
  const hasEngine = process.env.CI || (findProgram('dockerd') && process.getuid?.() === 0);
  const engine = hasEngine ? await startDockerEngine(context) : undefined;
  context.onTestFinished(() => engine?.stop(), 60_000);
  await engine?.importImage('node', (root) => carryProgram(root, process.execPath, '/bin/node'));
  const { status, stdout, stderr } = await node(
    '../dist/main.js',
    ['--calls', '3000', ...(engine ? ['--image', 'node'] : [])],
    engine && { DOCKER_HOST: engine.host },
  );
  expect(status, stdout + stderr).toBe(0);
  expect(stdout.match(/^pass/gm)).toHaveLength(Object.keys(CHECKS).length);
  expect(stdout.match(/^\w+(?= +calls:)/gm)).toEqual([
    ...[
      'stdio',
      'lazy',
      'stubborn',
      ...(engine ? ['container'] : []),
      'http',
      'builtin',
      'platform',
      'frontend',
    ],
    ...(findProgram('uvx') ? ['python'] : []),
    'plugin',
  ]);
  if (engine) expect(await engine.docker('ps', '--all', '--quiet')).toBe('');
});

test.concurrent('every check fails for a manager that breaks its rule', {
  timeout: 300_000,
}, async () => {
  const { stdout, stderr } = await node('../test/sabotage.mjs');
  expect(stderr).toBe('');
  const failed = JSON.parse(stdout);
  expect(Object.keys(failed).sort()).toEqual(Object.keys(CHECKS).sort());
  expect(failed.settling.examples.join()).toContain('did not end');
  expect(failed.marks.count).toBeGreaterThan(1);
  expect(failed.effects.examples.join()).toContain('took effect 2 times');
  expect(failed.memory.examples.join()).toMatch(/heap grew.*still held/);
});

test.concurrent('a short soak of 200 callers passes every check', {
  timeout: 400_000,
}, async () => {
  const args = ['--callers', '200', '--calls', '200'];
  const { status, stdout, stderr } = await node('../dist/main.js', args);
  expect(status, stdout + stderr).toBe(0);
  expect(stdout.match(/^pass/gm)).toHaveLength(Object.keys(CALLER_CHECKS).length);
  const more = ['visits through the gateway', 'stops while all places were taken'];
  expect(stdout.match(/(?<=^\d+ ).+/gm)).toEqual(
    expect.arrayContaining([...Object.keys(DOINGS), ...more]),
  );
});

test('a seed fixes the calls and the faults', () => {
  const steps = (seed: number) => [...script(new Random(seed), 2000)];
  expect(steps(7)).toEqual(steps(7));
  expect(steps(7)).not.toEqual(steps(8));
  expect(new Set(steps(7).flatMap(({ fault }) => fault?.kind ?? []))).toEqual(new Set(FAULTS));
});

test('a count that is no number is wrong usage', async () => {
  expect(await node('../dist/main.js', ['--calls', 'many'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('--calls must be a whole number'),
  });
});
