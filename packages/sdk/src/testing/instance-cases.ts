import type { ListOptions } from '@toolyard/core';
import { check, checkCode, checkEqual, outcomeOf } from './checks.js';
import { untilGone } from './lifecycle-cases.js';
import type { Trial } from './trial.js';

/** With one place, it asks no more of a transport than `close` does: one connection after another. */
export async function instances(trial: Trial): Promise<void> {
  await trial.start({ per: 'session', max_instances: 1 });
  const scope = trial.manager.scope();
  const { session } = scope;
  checkEqual(await trial.text('echo', { text: 'own' }, { session }), 'own', 'In a scope, the echo');
  check((await trial.subject.running()) > 0, 'running() should be above 0 while an instance runs.');
  const inFlight = await trial.beginWait({ session });
  await trial.within(scope.close(), 'the scope to close');
  const outcome = await trial.within(inFlight.outcome, 'the call in flight to end');
  check(outcome instanceof Error, 'A call in flight should reject when its scope is closed.');
  await untilGone(trial);
}

/** Two callers' instances run side by side, and nothing that befalls one reaches the other. */
export async function isolation(trial: Trial): Promise<void> {
  const [first, second] = [{ caller: { id: 'first' } }, { caller: { id: 'second' } }];
  await trial.start({ per: 'caller' }, first);
  const echo = (asker: typeof first) => trial.text('echo', { text: asker.caller.id }, asker);
  const echoes = await Promise.all([echo(first), echo(second)]);
  checkEqual(echoes, ['first', 'second'], 'The answers of two instances');

  const hasExtra = async (asker: ListOptions) =>
    (await trial.tools(asker)).some((tool) => tool.originalName === 'extra');
  await trial.call('grow', {}, first);
  await trial.until(
    () => hasExtra(first),
    'the tool "extra" to be listed for the caller who made it',
  );
  check(
    !(await hasExtra(second)),
    'A tool of one instance should not be listed for another caller.',
  );

  const cancel = new AbortController();
  const bystander = await trial.beginWait({ ...second, signal: cancel.signal });
  const crashed = await outcomeOf(trial.call('crash', {}, first));
  checkCode(crashed, 'OUTCOME_UNKNOWN', 'The call that crashed');
  checkEqual(await echo(first), 'first', 'After a crash, the echo');
  checkEqual(await echo(second), 'second', "After another instance's crash, the echo");
  cancel.abort();
  const outcome = await trial.within(bystander.outcome, 'the call to end');
  checkCode(outcome, 'CANCELLED', "A call that was in flight during another instance's crash");
  const told = async () => (await trial.text('cancelled', {}, second)) === '1';
  await trial.until(told, 'the instance that had the call to be told that it was cancelled');
  checkEqual(await trial.text('cancelled', {}, first), '0', "The other instance's count of those");

  await trial.within(trial.manager.close(), 'the manager to close');
  await untilGone(trial);
}
