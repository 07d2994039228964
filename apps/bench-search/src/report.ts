/** One line of the report. */
export interface Figure {
  name: string;
  value: number;
  /** Of a mean over a sample. */
  standardError?: number;
  atLeast?: number;
  atMost?: number;
}

export function misses({ value, atLeast = -Infinity, atMost = Infinity }: Figure): boolean {
  return !(value >= atLeast && value <= atMost);
}

export function lineOf(figure: Figure): string {
  const { name, value, standardError, atLeast, atMost } = figure;
  const shown = Number.isInteger(value) ? String(value) : value.toFixed(3);
  const target = [
    atLeast !== undefined && `at least ${atLeast}`,
    atMost !== undefined && `at most ${atMost}`,
  ]
    .filter(Boolean)
    .join(', ');
  const verdict = target && `  ${misses(figure) ? 'MISSED' : 'met'}: ${target}`;
  const error = standardError === undefined ? '' : ` ± ${standardError.toFixed(3)}`;
  return `${name.padEnd(68)}${shown.padStart(9)}${error}${verdict}`;
}

export function meanOf(values: readonly number[]): Pick<Figure, 'value' | 'standardError'> {
  const value = values.reduce((sum, each) => sum + each, 0) / values.length;
  const squares = values.reduce((sum, each) => sum + (each - value) ** 2, 0);
  return { value, standardError: Math.sqrt(squares / (values.length - 1) / values.length) };
}

export function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;
}
