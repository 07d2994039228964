import { createReadStream } from 'node:fs';
import { messageOf } from '@toolyard/core/errors';
import { decodeText } from '@toolyard/sdk/text';
import { printResult } from '../cli/print-result.js';
import { withQuestions } from '../cli/questions.js';
import { readAtMost } from '../cli/read-at-most.js';
import { prepareFolder } from '../cli/save-files.js';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';

const MOST_BYTES = 2 ** 20;

export async function exec(
  session: Session,
  file: string,
  flags: { save?: string },
): Promise<void> {
  const code = await readScript(file, session.signal);
  await prepareFolder(flags.save);
  const result = await withQuestions(session, (answerers) =>
    session.perform('exec', { code }, answerers),
  );
  await printResult(session, result, flags.save);
}

async function readScript(file: string, signal: AbortSignal): Promise<string> {
  try {
    const stream = file === '-' ? process.stdin : createReadStream(file);
    const bytes = await readAtMost(stream, MOST_BYTES, signal);
    if (!bytes) throw new Error('it has more than 1 MiB');
    return decodeText(bytes, { fatal: true }).text;
  } catch (error) {
    signal.throwIfAborted();
    throw usageError(
      `The script ${file} cannot be read: ${messageOf(error)}. Name a text file of JavaScript or TypeScript.`,
    );
  }
}
