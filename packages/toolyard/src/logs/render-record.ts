import { oneLine, paint, printable } from '../cli/output.js';
import type { LogRecord } from './log-record.js';

/**
 * A record as text. Toolyard's own words follow a `*` and an extension's a `|`. Every line has its
 * time, name and mark, so a line break in an extension's text cannot make it look like anything else.
 */
export function renderRecord(record: LogRecord): string {
  const { time, extension = '-', kind, message, code } = record;
  const start = `${paint('dim', localTime(time))} ${oneLine(extension)}`;
  const [first = '', ...more] = printable(`${labelOf(record)}${message}`)
    .replace(/\p{Bidi_Control}/gu, '')
    .trimEnd()
    .split(/[\n\u2028\u2029]/);
  const style = code ? 'red' : kind === 'warning' ? 'yellow' : 'bold';
  const head = kind === 'log' ? `| ${first}` : paint(style, `* ${first}`);
  return [head, ...more.map((line) => `| ${line}`)].map((line) => `${start} ${line}\n`).join('');
}

function labelOf({ kind, level, logger }: LogRecord): string {
  if (kind === 'warning') return 'warning: ';
  if (kind === 'state' || logger === 'stderr') return '';
  return logger === 'stdout' ? 'stdout: ' : `${[level, logger].filter(Boolean).join(' ')}: `;
}

function localTime(time: string): string {
  const date = new Date(time);
  const shifted = new Date(date.getTime() - date.getTimezoneOffset() * 60_000);
  return shifted.toISOString().slice(0, 19).replace('T', ' ');
}
