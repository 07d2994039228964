import { parseArgsOption, parsePairs } from '../cli/argument-words.js';
import { CallTimeout, LONGEST_CALL_MS } from '../cli/call-timeout.js';
import { openOneOff, type ServerFlags } from '../cli/one-off.js';
import { printResult } from '../cli/print-result.js';
import { withQuestions } from '../cli/questions.js';
import { prepareFolder } from '../cli/save-files.js';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import type { CallRequest } from '../operations/call.js';
import type { Answerers } from '../operations/operation.js';

interface CallFlags extends ServerFlags {
  args?: string;
  fields?: string[];
  timeout?: number;
  save?: string;
  task?: boolean;
}

export async function call(
  session: Session,
  tool: string,
  words: string[],
  flags: CallFlags,
): Promise<void> {
  const { output } = session;
  const request = {
    tool,
    args: parseArgsOption(flags.args),
    pairs: [...parsePairs(words)],
    fields: flags.fields,
    timeoutMs: flags.timeout && flags.timeout * 1000,
  };
  if (flags.task) return startTask(session, request, flags);
  await prepareFolder(flags.save);
  const { timeoutMs = LONGEST_CALL_MS } = request;
  const timeout =
    output.interactive && timeoutMs < LONGEST_CALL_MS
      ? new CallTimeout(tool, timeoutMs)
      : undefined;
  output.onActivity = () => timeout?.renew();
  async function perform(answerers: Answerers) {
    const ownNames = await openOneOff(session, flags, answerers);
    if (!timeout) return session.perform('call', { ...request, ownNames }, answerers);
    const patient = { ...request, ownNames, timeoutMs: LONGEST_CALL_MS };
    return timeout.bound(session.perform('call', patient, answerers));
  }
  const result = await withQuestions(session, perform, timeout);
  await printResult(session, result, flags.save);
}

async function startTask(session: Session, request: CallRequest, flags: CallFlags): Promise<void> {
  if (flags.save !== undefined)
    throw usageError('--task gives no result to save. Give --save to "toolyard task wait".');
  const { output } = session;
  const task = await withQuestions(session, async (answerers) => {
    const ownNames = await openOneOff(session, flags, answerers);
    return session.perform('startTask', { ...request, ownNames }, answerers);
  });
  if (task.result?.isError) session.exitCode = 1;
  if (task.handle || !task.result || output.json)
    return output.result(task, () => task.handle?.id ?? '');
  output.note('The tool answered at once, so there is no task.');
  await printResult(session, task.result, undefined);
}
