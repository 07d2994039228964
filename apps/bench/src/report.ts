import type { Verdict } from './judge.js';
import { type Figure, type Measure, type Row, valuesOf } from './measure.js';
import { type Estimate, estimate, median, pairRatios } from './statistics.js';
import type { PlainFigure } from './trial/job.js';

const HEADINGS: Record<PlainFigure, string> = {
  importMs: 'Import, ms',
  firstListMs: 'First list, ms',
  firstListCpuMs: "Host's CPU, ms",
  rssMiB: 'RSS, MiB',
  heapKeptMiB: 'Heap kept, MiB',
  spawnsPerServer: 'Spawns a server',
  repeatListUs: 'Repeat list, µs',
  repeatListMessages: 'Messages a repeat list',
  callUs: 'Call p50, µs',
  callsPerSecond: 'Calls/s, 64 in flight',
  turnRatio: 'Ratio',
  largeResultMs: 'Time, ms',
  callerHeapKB: 'Heap a caller, kB',
  callerRssKB: 'RSS a caller, kB',
  callerSockets: 'Sockets a caller',
  evictedHeapKB: 'Heap once evicted, kB',
  startCpuMs: "A start's CPU, ms",
  startGrowth: 'Late starts to early ones',
  commandMs: 'Command p50, ms',
  treePssMiB: 'PSS, MiB',
  treeRssMiB: 'RSS, MiB',
  serversPssMiB: "Servers' PSS, MiB",
  processes: 'Processes',
};

/** The medians of a measure as Markdown tables, and under them why each failed entrant failed. */
export function measureReport({ figures, tables = [] }: Measure, rows: readonly Row[]): string {
  const notes = rows.flatMap(({ entrant: { label, note }, error = note }) =>
    error === undefined ? [] : [`- ${label}: ${error}`],
  );
  const cases = tables.map(({ title, columns }) =>
    rowsTable([title, ...columns.map(({ heading }) => heading)], rows, (row) =>
      columns.map(({ figure }) => medianCell(row, figure) || 'n/a'),
    ),
  );
  return [figuresTable(figures, rows), ...cases, notes.join('\n')].filter(Boolean).join('\n\n');
}

function figuresTable([main, ...others]: readonly PlainFigure[], rows: readonly Row[]): string {
  if (!main) return '';
  const head = [
    '',
    HEADINGS[main],
    'Ratio to the first row',
    ...others.map((one) => HEADINGS[one]),
  ];
  return rowsTable(head, rows, (row) => {
    const ratios = row === rows[0] ? [] : pairRatios(valuesOf(row, main), valuesOf(rows[0], main));
    return [
      medianCell(row, main),
      ratios.length > 0 ? formatEstimate(estimate(ratios)) : '',
      ...others.map((figure) => medianCell(row, figure)),
    ];
  });
}

function rowsTable(head: string[], rows: readonly Row[], cells: (row: Row) => string[]): string {
  const body = rows.map((row) => [
    row.entrant.label,
    ...(row.error === undefined ? [...cells(row), String(row.rounds.length)] : ['fails']),
  ]);
  return table([...head, 'Rounds'], body);
}

function medianCell(row: Row, figure: Figure): string {
  const values = valuesOf(row, figure);
  return values.length > 0 ? formatNumber(median(values)) : '';
}

/** Each target with what was measured, as a Markdown table. */
export function targetReport(verdicts: readonly Verdict[]): string {
  return table(
    ['Measure', 'Compared with', 'Target', 'Measured', 'Outcome'],
    verdicts.map(({ target, outcome, value, against = '', close }) => [
      target.title,
      against && (target.against?.length ?? 0) > 1 ? `Best peer: ${against}` : against,
      target.bound.join(' '),
      value ? formatEstimate(value) : '',
      close ? `${outcome}, within noise` : outcome,
    ]),
  );
}

function formatEstimate({ median, interval }: Estimate): string {
  return formatNumber(median) + (interval ? ` (${interval.map(formatNumber).join('–')})` : '');
}

function formatNumber(value: number): string {
  return value.toLocaleString('en', { maximumSignificantDigits: 3 });
}

function table(head: readonly string[], body: readonly string[][]): string {
  const widths = head.map((_, column) =>
    Math.max(3, ...[head, ...body].map((cells) => cells[column]?.length ?? 0)),
  );
  return [head, widths.map((width) => '-'.repeat(width)), ...body]
    .map((cells) => widths.map((width, column) => (cells[column] ?? '').padEnd(width)))
    .map((cells) => `| ${cells.join(' | ')} |`)
    .join('\n');
}
