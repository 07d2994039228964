import { ToolyardError } from '@toolyard/core';
import { expect, onTestFinished, test, vi } from 'vitest';
import { gate, outcome, text, yard } from '../../test/yard.js';
import { circuitBreaker } from './circuit-breaker.js';

const lost = () => Promise.reject(new ToolyardError('OUTCOME_UNKNOWN', 'The connection died.'));

test('it opens after faults in a row, lets one trial through, and closes when that works', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const trial = gate();
  const t = vi.fn(trial.run).mockImplementationOnce(lost).mockImplementationOnce(lost);
  const middleware = [circuitBreaker({ failures: 2 })];
  const { manager } = await yard({ middleware }, { x: { t, other: () => text('fine') } });
  const call = () => outcome(manager.callTool('x__t'));

  expect([await call(), await call(), await call()]).toEqual([
    'OUTCOME_UNKNOWN',
    'OUTCOME_UNKNOWN',
    'UNAVAILABLE',
  ]);
  expect(await manager.callTool('x__other')).toEqual(text('fine'));
  vi.setSystemTime(Date.now() + 30_000);
  const first = call();
  expect(await call()).toBe('UNAVAILABLE');
  trial.open();
  expect([await first, await call()]).toEqual(['ok', 'ok']);
  expect(t).toHaveBeenCalledTimes(4);
});

test('errors that may be the caller’s never open it', async () => {
  const t = vi.fn(() => ({ ...text('no such file'), isError: true }));
  const { manager } = await yard({ middleware: [circuitBreaker({ failures: 1 })] }, { x: { t } });
  for (let i = 0; i < 3; i++) await manager.callTool('x__t');
  expect(t).toHaveBeenCalledTimes(3);
});

test('an extension that is enabled again is served at once', async () => {
  const middleware = [circuitBreaker({ failures: 1, per: 'extension' })];
  const { manager } = await yard({ middleware }, { x: { t: () => text('up') } });
  await manager.disableExtension('x');
  await outcome(manager.callTool('x__t'));
  await expect(manager.callTool('x__t')).rejects.toThrow('circuit is open');
  await manager.enableExtension('x');
  expect(await manager.callTool('x__t')).toEqual(text('up'));
});
