import { createReadStream } from 'node:fs';
import { addAbortSignal } from 'node:stream';
import { messageOf } from '@toolyard/core/errors';
import { decodeText } from '@toolyard/sdk/text';
import { printResult } from '../cli/print-result.js';
import { withQuestions } from '../cli/questions.js';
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
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    const stream = file === '-' ? process.stdin : createReadStream(file);
    for await (const chunk of addAbortSignal(signal, stream)) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new Error('it has more than 1 MiB');
      chunks.push(chunk);
    }
    return decodeText(Buffer.concat(chunks), { fatal: true }).text;
  } catch (error) {
    signal.throwIfAborted();
    throw usageError(
      `The script ${file} cannot be read: ${messageOf(error)}. Name a text file of JavaScript or TypeScript.`,
    );
  }
}
