import { checkUsable, untilCancelled } from './call-cases.js';
import { check, checkCode, checkEqual, outcomeOf } from './checks.js';
import type { Trial } from './trial.js';

export async function changes(trial: Trial): Promise<void> {
  const listed = async () => (await trial.tools()).some((tool) => tool.originalName === 'extra');
  check(!(await listed()), 'The tool "extra" should not be listed before "grow" is called.');
  await trial.call('grow');
  await trial.until(listed, 'the tool "extra" to be listed; report it with context.toolsChanged()');
  checkEqual(await trial.text('extra'), 'extra', 'The text of "extra"');
}

export async function crash(trial: Trial): Promise<void> {
  const cancel = new AbortController();
  const bystander = await trial.beginWait({ signal: cancel.signal });
  checkCode(await outcomeOf(trial.call('crash')), 'OUTCOME_UNKNOWN', 'The call that crashed');
  if (trial.traits.connectionless) {
    await checkUsable(trial, 'a crash');
    cancel.abort();
    const outcome = await trial.within(bystander.outcome, 'the call to end');
    checkCode(outcome, 'CANCELLED', 'A call that was in flight when another request broke off');
    await untilCancelled(trial, 1);
  } else {
    const what =
      'another call in flight to fail. If each is a request of its own, set connectionless';
    checkCode(
      await trial.within(bystander.outcome, what),
      'OUTCOME_UNKNOWN',
      'Another call in flight',
    );
    await checkUsable(trial, 'a crash');
  }
  await trial.within(trial.manager.close(), 'the manager to close');
  await untilGone(trial);
}

export async function close(trial: Trial): Promise<void> {
  const { manager, subject } = trial;
  const inFlight = await trial.beginWait();
  await checkRunning(trial);
  await trial.within(manager.removeExtension(subject.config.name), 'the extension to be removed');
  const outcome = await trial.within(inFlight.outcome, 'the call in flight to end');
  check(outcome instanceof Error, 'A call in flight should reject when its extension is removed.');
  await untilGone(trial);

  await trial.start();
  await checkUsable(trial, 'adding it again');
  await trial.within(manager.close(), 'the manager to close');
  await untilGone(trial);
}

/** A count that is always 0 would let any leak pass. */
export async function checkRunning({ subject }: Trial): Promise<void> {
  check((await subject.running()) > 0, 'running() should be above 0 while a call is in flight.');
}

export function untilGone(trial: Trial): Promise<void> {
  const gone = async () => (await trial.subject.running()) === 0;
  return trial.until(gone, 'running() to reach 0 after close');
}
