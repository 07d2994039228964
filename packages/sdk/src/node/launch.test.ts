import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  ExtensionManager,
  type Launcher,
  type ManagerOptions,
  type Process,
  ToolyardError,
} from '@toolyard/core';
import { expect, onTestFinished, test } from 'vitest';
import * as z from 'zod';
import { scratchFolder } from '../../../../test-support/scratch.js';
import { isAlive } from '../../test/processes.js';
import { defineTransport } from '../define-transport.js';
import { hostLauncher } from './host/host-launcher.js';
import { launch } from './launch.js';

/** A manager with a third party's transport that runs a script, and never stops it itself. */
function managerFor(script: string, options: ManagerOptions = {}) {
  const launched: Process[] = [];
  const transport = defineTransport({
    type: 'script',
    config: z.object({}),
    async connect(_, context) {
      launched.push(await launch({ cmd: 'sh', args: ['-c', script], env: { A: 'a' } }, context));
      return {
        listTools: async () => [],
        callTool: async () => ({ content: [] }),
        close: async () => {},
      };
    },
  });
  const manager = new ExtensionManager({ ...options, transports: [transport] });
  onTestFinished(() => manager.close());
  return {
    manager,
    launched,
    add: (fields = {}) => manager.addExtension({ type: 'script', name: 's', ...fields }),
  };
}

test('what runs is the spec that the guards let through, and it ends with the connection', async () => {
  const { manager, launched, add } = managerFor('echo "$A"; cat', {
    guards: [{ launch: (spec) => ({ ...spec, env: { A: 'cleaned' } }) }],
  });
  await add();
  expect(String(await new Promise((resolve) => launched[0]?.onStdout(resolve)))).toBe('cleaned\n');
  await manager.close();
  expect(launched.map(({ pid = 0 }) => isAlive(pid))).toEqual([false]);
});

test('nothing runs after a refusal, or on the host in place of a container', async () => {
  const mark = join(scratchFolder(), 'ran');
  const refuse = () => Promise.reject(new ToolyardError('BLOCKED', 'No.'));
  await expect(
    managerFor(`touch ${mark}`, { guards: [{ launch: refuse }] }).add(),
  ).rejects.toMatchObject({ code: 'BLOCKED' });
  const misplaced = managerFor(`touch ${mark}`, { launchers: { container: hostLauncher() } });
  await expect(misplaced.add({ container: { image: 'x' } })).rejects.toMatchObject({
    code: 'CONFIG_INVALID',
  });
  expect(existsSync(mark)).toBe(false);
});

test('closing waits for a process whose launcher has not returned yet', async () => {
  const pids: number[] = [];
  const host: Launcher = {
    async start(spec, context) {
      const started = await hostLauncher().start(spec, context);
      pids.push(started.pid ?? 0);
      await new Promise((resolve) => context.signal.addEventListener('abort', resolve));
      return started;
    },
  };
  const { manager, add } = managerFor('sleep 60', { launchers: { host } });
  const adding = add().catch((error) => error.code);
  await expect.poll(() => pids).toHaveLength(1);
  await manager.close();
  expect(pids.map(isAlive)).toEqual([false]);
  expect(await adding).toBe('CANCELLED');
});

test('a definition that lacks a part says which', () => {
  const definition = { type: 'x', config: {}, connect: () => {} };
  expect(() => defineTransport(definition as never)).toThrow(/`config`, a Standard Schema/);
});

test('a guard’s advice comes back with the end of the process', async () => {
  const { launched, add } = managerFor('exit 3', {
    guards: [{ launch: (spec) => ({ ...spec, advice: 'Allow its script.' }) }],
  });
  await add();
  expect(await launched[0]?.exited).toMatchObject({ code: 3, advice: 'Allow its script.' });
});
