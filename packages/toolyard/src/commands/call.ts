import { attachmentsOf, printAndSave } from '../cli/attachments.js';
import { CallTimeout, LONGEST_CALL_MS } from '../cli/call-timeout.js';
import { openOneOff, type ServerFlags } from '../cli/one-off.js';
import { withQuestions } from '../cli/questions.js';
import { renderResult } from '../cli/render-result.js';
import { prepareFolder } from '../cli/save-files.js';
import type { Session } from '../cli/session.js';
import { parseArgsOption, parsePairs } from '../cli/typed-arguments.js';
import type { Answerers } from '../operations/operation.js';

interface CallFlags extends ServerFlags {
  args?: string;
  fields?: string[];
  timeout?: number;
  save?: string;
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
  if (result.isError) session.exitCode = 1;
  const attachments = attachmentsOf(result.content);
  await printAndSave(output, result, () => renderResult(result), attachments, flags.save);
}
