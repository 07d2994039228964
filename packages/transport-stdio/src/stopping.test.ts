import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { faultyServer, fixture, openManager, start } from '../test/harness.js';

test('a crash fails its call with the exit code and stderr, and the next call is served', async () => {
  const { manager, text } = await start();
  await expect(manager.callTool('s__crash')).rejects.toMatchObject({
    code: 'OUTCOME_UNKNOWN',
    message: expect.stringMatching(/code 7.*panic: index out of range/s),
    details: { exitCode: 7 },
  });
  expect(await text('s__echo', { text: 'again' })).toBe('again');
});

test('a crash is noticed though a child keeps the pipes open, and that child is ended', async () => {
  const { manager, started, alive } = await start(
    { stubborn: true },
    {},
    { restart: { attempts: 0 } },
  );
  await expect(manager.callTool('s__crash')).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  expect(started()).toHaveLength(2);
  await expect.poll(alive).toEqual([]);
});

test('a crash loop ends in failed after the budget of restarts', async () => {
  const { manager, started } = await start({}, {}, { restart: { attempts: 2, delayMs: 10 } });
  for (let crash = 0; crash < 3; crash++) {
    await expect(manager.callTool('s__crash')).rejects.toMatchObject({ code: 'OUTCOME_UNKNOWN' });
  }
  await expect.poll(() => manager.status()[0]?.state).toBe('failed');
  expect(started()).toHaveLength(3);
});

test('close leaves nothing of a server behind sh that ignores end of input and TERM', async () => {
  const { config, alive } = faultyServer({ stubborn: true });
  const { manager } = openManager();
  const args = ['-c', '"$@"; echo done', 'sh', config.cmd, ...config.args];
  await manager.addExtension({ ...config, cmd: 'sh', args });
  expect(alive()).toHaveLength(2);
  await manager.close();
  expect(alive()).toEqual([]);
});

test('no server outlives a host that gets SIGINT, SIGTERM or SIGKILL', async () => {
  const endHostBy = async (signal: NodeJS.Signals) => {
    const { config, alive } = faultyServer({ stubborn: true });
    const host = spawn(process.execPath, [fixture('host.mjs'), JSON.stringify(config)]);
    onTestFinished(() => void host.kill('SIGKILL'));
    const [handledSignals] = await once(host.stdout, 'data');
    expect(String(handledSignals).trim()).toBe('[]');
    expect(alive()).toHaveLength(2);
    host.kill(signal);
    expect(await once(host, 'exit')).toEqual([null, signal]);
    await expect.poll(alive, { message: signal }).toEqual([]);
  };
  await Promise.all((['SIGINT', 'SIGTERM', 'SIGKILL'] as const).map(endHostBy));
});

test('one name added twice at once is one process', async () => {
  const { config, started } = faultyServer();
  const { manager } = openManager();
  await Promise.all([manager.addExtension(config), manager.addExtension(config)]);
  expect(started()).toHaveLength(1);
});

test('a server that is removed while it starts is gone, and is not started again', async () => {
  const { config, started, alive } = faultyServer({ startMs: 60_000 });
  const { manager } = openManager();
  const adding = manager.addExtension(config).catch((error) => error.code);
  await expect.poll(alive).toHaveLength(1);
  await manager.removeExtension('s');
  expect(alive()).toEqual([]);
  expect(await adding).toBe('CANCELLED');
  expect(started()).toHaveLength(1);
});
