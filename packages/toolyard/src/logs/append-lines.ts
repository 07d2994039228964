import { mkdir, open, rm, stat } from 'node:fs/promises';
import { ifMissing } from '@toolyard/sdk/node';
import { logFile, logFiles } from './log-files.js';

const FILE_BYTES = 512 * 2 ** 10;
const NEWLINE = 0x0a;

/** Adds whole lines to a log, which keeps its newest file and the one before. */
export async function appendLines(folder: string, log: string, lines: string): Promise<void> {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const files = await logFiles(folder, log);
  const newest = files.at(-1) ?? logFile(folder, log, 1);
  const size = (await stat(newest.path).catch(ifMissing))?.size ?? 0;
  const target = size < FILE_BYTES ? newest : logFile(folder, log, newest.number + 1);
  for (const { number, path } of files) {
    if (number < target.number - 1) await rm(path, { force: true });
  }
  const file = await open(target.path, 'a+', 0o600);
  try {
    // Half a line, left by a full disk, must not swallow the next one.
    const end = Buffer.of(NEWLINE);
    if (target === newest && size > 0) await file.read(end, 0, 1, size - 1);
    // One write, which the system does not mix with another process's.
    await file.write(end[0] === NEWLINE ? lines : `\n${lines}`);
  } finally {
    await file.close();
  }
}
