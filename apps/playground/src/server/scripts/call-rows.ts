import type { ScriptCall } from '@toolyard/code-mode';

/** One call of a script, masked and cut short for the page. */
export interface ScriptCallRow extends Pick<ScriptCall, 'index' | 'line' | 'durationMs'> {
  tool: string;
  state: ScriptCall['status'] | 'cancelled';
  args: string;
  output?: string;
}

/** The rows with this one added, or in the place of its earlier state. Only the latest `most` stay. */
export function withRow(
  rows: readonly ScriptCallRow[],
  row: ScriptCallRow,
  most = Infinity,
): ScriptCallRow[] {
  const isNew = row.index > (rows.at(-1)?.index ?? 0);
  if (isNew) return [...rows, row].slice(-most);
  return rows.map((old) => (old.index === row.index ? row : old));
}

/** A row as it stands for a page that will hear no more of it. */
export function unfinished(row: ScriptCallRow): ScriptCallRow {
  return row.state === 'running' ? { ...row, state: 'unknown' } : row;
}
