import { untilCancelled } from './call-cases.js';
import { checkCode, checkEqual, outcomeOf } from './checks.js';
import type { Trial } from './trial.js';

/** Of three tasks at once, one is cancelled, and the others each give their own result. */
export async function tasks(trial: Trial): Promise<void> {
  const { manager } = trial;
  const start = async (text: string) => {
    const starting = manager.startTask(trial.publicName('job'), { text });
    const task = await trial.within(starting, 'a task to start; offer Extension.tasks');
    checkEqual(task.status, 'working', 'The status of a task that has just started');
    return task.handle;
  };
  const [first, second, unwanted] = [await start('first'), await start('second'), await start('')];

  const cancelled = await trial.within(manager.cancelTask(unwanted), 'a task to be cancelled');
  checkEqual(cancelled.status, 'cancelled', 'The status of a cancelled task');
  await untilCancelled(trial, 1);
  const ending = await outcomeOf(trial.within(manager.waitForTask(unwanted), 'the task to end'));
  checkCode(ending, 'CANCELLED', 'The wait for a cancelled task');
  checkEqual(await trial.text('cancelled'), '1', 'After cancelling one of three tasks, the count');

  await trial.call('finish');
  for (const [text, handle] of Object.entries({ first, second })) {
    const result = await trial.within(manager.waitForTask(handle), 'the result of a task');
    checkEqual(result.content[0]?.text, text, `The result of the task "${text}"`);
    const { status } = await trial.within(manager.getTask(handle), 'the status of a task');
    checkEqual(status, 'completed', 'The status of a task that has its result');
  }
  checkEqual(await trial.text('job', { text: 'plain' }), 'plain', 'A plain call of "job"');
}
