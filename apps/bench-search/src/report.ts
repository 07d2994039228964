/** One line of the report. */
export interface Figure {
  name: string;
  value: number;
  atLeast?: number;
  atMost?: number;
}

export function misses({ value, atLeast = -Infinity, atMost = Infinity }: Figure): boolean {
  return !(value >= atLeast && value <= atMost);
}

export function lineOf(figure: Figure): string {
  const { name, value, atLeast, atMost } = figure;
  const shown = Number.isInteger(value) ? String(value) : value.toFixed(3);
  const target = [
    atLeast !== undefined && `at least ${atLeast}`,
    atMost !== undefined && `at most ${atMost}`,
  ]
    .filter(Boolean)
    .join(', ');
  const verdict = target && `  ${misses(figure) ? 'MISSED' : 'met'}: ${target}`;
  return `${name.padEnd(68)}${shown.padStart(9)}${verdict}`;
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
