import { isJsonObject } from '@toolyard/core/json';
import { openOneOff, type ServerFlags } from '../cli/one-off.js';
import { oneLine } from '../cli/output.js';
import { printResult } from '../cli/print-result.js';
import { asIfAsking, withQuestions } from '../cli/questions.js';
import { prepareFolder } from '../cli/save-files.js';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import type { TaskReport } from '../operations/task.js';

interface TaskFlags extends ServerFlags {
  timeout?: number;
  save?: string;
}

export async function task(
  session: Session,
  action: 'get' | 'wait' | 'cancel',
  given: string,
  flags: TaskFlags,
): Promise<void> {
  const request = { id: idIn(given), timeoutMs: flags.timeout && flags.timeout * 1000 };
  if (action === 'wait') {
    await prepareFolder(flags.save);
    const result = await withQuestions(session, async (answerers) => {
      await openOneOff(session, flags, answerers);
      return session.perform('waitForTask', request, answerers);
    });
    return printResult(session, result, flags.save);
  }
  if (flags.save !== undefined || flags.timeout !== undefined)
    throw usageError('--save and --timeout go only with "task wait".');
  const answerers = asIfAsking(session);
  await openOneOff(session, flags, answerers);
  const report = await session.perform(`${action}Task`, request, answerers);
  session.output.result(report, () => describe(report));
  if (session.output.json) return;
  const next = `Run "toolyard task wait ${request.id}"`;
  if (report.result) session.output.note(`${next} for its result.`);
  else if (report.status === 'input_required') session.output.note(`${next} to answer it.`);
}

/** The id, also out of the handle that `--json` prints. */
function idIn(text: string): string {
  if (!text.startsWith('{')) return text;
  let handle: unknown;
  try {
    handle = JSON.parse(text);
  } catch {
    throw usageError('That is not a handle. Give the id that "toolyard call --task" printed.');
  }
  return isJsonObject(handle) && handle.version === 1 ? String(handle.id) : text;
}

function describe({ tool, status, message, error, result }: TaskReport): string {
  const detail = error?.message ?? (result ? result.isError && 'with an error' : message);
  return oneLine(`${tool}: ${status}${detail ? ` (${detail})` : ''}`);
}
