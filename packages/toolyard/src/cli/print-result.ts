import type { ToolResult } from '@toolyard/core';
import { attachmentsOf, printAndSave } from './attachments.js';
import { renderResult } from './render-result.js';
import type { Session } from './session.js';

/** Prints a tool's result, saves its files if there is a folder, and sets the exit status. */
export async function printResult(
  session: Session,
  result: ToolResult,
  folder: string | undefined,
): Promise<void> {
  if (result.isError) session.exitCode = 1;
  const attachments = attachmentsOf(result.content);
  await printAndSave(session.output, result, () => renderResult(result), attachments, folder);
}
