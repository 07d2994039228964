import { resolve } from 'node:path';
import { messageOf, ToolyardError } from '@toolyard/core';
import { sleep, untilAborted } from '@toolyard/core/timing';
import type { Session } from '../cli/session.js';
import { usageError } from '../cli/usage-error.js';
import { logFiles, logFolder, logName, logsAreOff } from '../logs/log-files.js';
import { LogReader } from '../logs/log-reader.js';
import type { LogRecord } from '../logs/log-record.js';
import { renderRecord } from '../logs/render-record.js';

/** Polling also works for a folder that does not exist yet, and on a network's file system. */
const POLL_MS = 100;

export async function logs(
  session: Session,
  extension: string | undefined,
  flags: { follow?: boolean; lines: number },
): Promise<void> {
  const { output } = session;
  const config = session.config.require();
  const folder = logFolder(config);
  const only = extension === undefined ? undefined : logName(extension);
  const reader = new LogReader(folder, only);
  const lines = await readable(reader.read(flags.lines));
  if (logsAreOff()) output.note('TOOLYARD_LOGS is off here, so commands write no logs.');
  if (reader.skipped > 0)
    output.warn(`Lines that are damaged or of a later version were left out: ${reader.skipped}.`);

  if ((await logFiles(folder, only)).length === 0) {
    const absence = await describeAbsence(folder, resolve(config), extension);
    if (extension !== undefined && !flags.follow) throw new ToolyardError('NOT_FOUND', absence);
    output.note(absence);
  }
  if (flags.follow) await follow(session, reader, lines);
  else output.result({ lines }, () => lines.map(renderRecord).join(''));
}

async function follow(
  { output, signal }: Session,
  reader: LogReader,
  first: LogRecord[],
): Promise<void> {
  const render = output.json ? (line: LogRecord) => `${JSON.stringify(line)}\n` : renderRecord;
  try {
    for (let lines = first; ; lines = await readable(reader.read())) {
      // Nothing more is read until this is written, so a slow reader costs no memory.
      if (lines.length > 0 && !(await untilAborted(signal, write(lines.map(render).join('')))))
        return;
      await sleep(POLL_MS, signal);
    }
  } catch (error) {
    if (!signal.aborted) throw error;
  }
}

/** False if nobody reads any longer. */
function write(text: string): Promise<boolean> {
  return new Promise((resolve) => process.stdout.write(text, (error) => resolve(!error)));
}

function readable(reading: Promise<LogRecord[]>): Promise<LogRecord[]> {
  return reading.catch((error) => {
    throw usageError(`The log could not be read: ${messageOf(error)}`, 'UNAVAILABLE');
  });
}

async function describeAbsence(
  folder: string,
  config: string,
  extension: string | undefined,
): Promise<string> {
  const logs = new Set((await logFiles(folder)).map(({ log }) => log));
  const names: string[] = [];
  for (const log of logs) {
    const [last] = await new LogReader(folder, log).read(1);
    if (last?.extension) names.push(last.extension);
  }
  if (extension !== undefined && names.length > 0)
    return `"${extension}" has no log under ${config}. These have one: ${names.sort().join(', ')}.`;
  return `Nothing has been logged under ${config}. Each config has its own logs, so name another with --config FILE.`;
}
