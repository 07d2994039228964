import type { ListOptions } from '@toolyard/core';
import { check, checkCode, checkEqual, outcomeOf } from './checks.js';
import { checkRunning, untilGone } from './lifecycle-cases.js';
import type { Trial } from './trial.js';

const [first, second] = [{ caller: { id: 'first' } }, { caller: { id: 'second' } }];

/** With one place, it asks no more of a transport than `close` does: one connection after another. */
export async function instances(trial: Trial): Promise<void> {
  await trial.start({ per: 'session', max_instances: 1 });
  const scope = trial.manager.scope();
  const { session } = scope;
  checkEqual(await trial.text('echo', { text: 'own' }, { session }), 'own', 'In a scope, the echo');
  const inFlight = await trial.beginWait({ session });
  await checkRunning(trial);
  await trial.within(scope.close(), 'the scope to close');
  const outcome = await trial.within(inFlight.outcome, 'the call in flight to end');
  check(outcome instanceof Error, 'A call in flight should reject when its scope is closed.');
  await untilGone(trial);
}

/** Two callers' instances run side by side, and nothing that befalls one reaches the other. */
export async function isolation(trial: Trial): Promise<void> {
  const { connectionless } = trial.traits;
  await trial.start({ per: 'caller' }, first);
  const echo = (asker: typeof first) => trial.text('echo', { text: asker.caller.id }, asker);
  const echoes = await Promise.all([echo(first), echo(second)]);
  checkEqual(echoes, ['first', 'second'], 'The answers of two instances');

  // Without connections, all instances reach one server, which has one list and one count.
  if (!connectionless) await checkOwnLists(trial);

  const cancel = new AbortController();
  const bystander = await trial.beginWait({ ...second, signal: cancel.signal });
  const crashed = await outcomeOf(trial.call('crash', {}, first));
  checkCode(crashed, 'OUTCOME_UNKNOWN', 'The call that crashed');
  checkEqual(await echo(first), 'first', 'After a crash, the echo');
  // With no connection, a crash has closed nothing.
  if (connectionless) {
    const restart = trial.manager.restartExtension(trial.subject.config.name, first);
    await trial.within(restart, 'an instance to restart');
  }
  checkEqual(await echo(second), 'second', "After another instance's crash, the echo");
  cancel.abort();
  const outcome = await trial.within(bystander.outcome, 'the call to end');
  checkCode(outcome, 'CANCELLED', 'A call that was in flight when another instance ended');
  const told = async () => (await trial.text('cancelled', {}, second)) === '1';
  await trial.until(told, 'the instance that had the call to be told that it was cancelled');
  if (!connectionless)
    checkEqual(
      await trial.text('cancelled', {}, first),
      '0',
      "The other instance's count of those",
    );

  await trial.within(trial.manager.close(), 'the manager to close');
  await untilGone(trial);
}

/** Each caller's requests carry its own credential, and a new one replaces the old. */
export async function credentials(trial: Trial): Promise<void> {
  const { manager, traits } = trial;
  const checkSent = async (asker: typeof first, token: string) => {
    const sent = (await trial.text('credential', {}, asker))?.toLowerCase();
    check(
      sent?.endsWith(token),
      `The call of "${asker.caller.id}" should carry its own credential, ${token}, but the server got "${sent}".`,
    );
  };
  await manager.setCredential('TOKEN', 'token-of-first', first);
  await manager.setCredential('TOKEN', 'token-of-second', second);
  await trial.start({ ...traits.credentials, per: 'caller' }, first);
  await checkSent(first, 'token-of-first');
  await checkSent(second, 'token-of-second');
  await checkSent(first, 'token-of-first');
  await manager.setCredential('TOKEN', 'renewed-for-first', first);
  await Promise.all([checkSent(first, 'renewed-for-first'), checkSent(second, 'token-of-second')]);
}

async function checkOwnLists(trial: Trial): Promise<void> {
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
}
