import type { Metric } from '@toolyard/core';

/** Prometheus wants base units, so a value in one of these is converted and its name follows. */
const UNITS: readonly (readonly [RegExp, string, number])[] = [
  [/^(ns|nanoseconds)$/, 'seconds', 1e-9],
  [/^(us|microseconds)$/, 'seconds', 1e-6],
  [/^(ms|milliseconds)$/, 'seconds', 1e-3],
  [/^(s|sec)$/, 'seconds', 1],
  [/^minutes$/, 'seconds', 60],
  [/^hours$/, 'seconds', 3600],
  [/^days$/, 'seconds', 86_400],
  [/^bits$/, 'bytes', 1 / 8],
  [/^(kb|kilobytes)$/, 'bytes', 1e3],
  [/^(mb|megabytes)$/, 'bytes', 1e6],
  [/^(gb|gigabytes)$/, 'bytes', 1e9],
];

const TYPE_WORDS = ['counter', 'gauge', 'histogram', 'summary'];

/** The name that Prometheus's conventions give a reported metric, and the factor for its values. */
export function conventionalName({ name, kind }: Metric): { name: string; factor: number } {
  const words = snakeCase(name)
    .split('_')
    .filter((word) => word && !TYPE_WORDS.includes(word));
  if (kind === 'counter' && words.at(-1) === 'total') words.pop();
  // The unit of a rate, as in `calls_per_ms`, divides the value, and is left as it is.
  const unit =
    words.at(-2) === 'per'
      ? undefined
      : UNITS.find(([spelling]) => spelling.test(words.at(-1) ?? ''));
  if (unit) words.splice(-1, 1, unit[1]);
  if (kind === 'counter') words.push('total');
  else if (/^(total|count|sum|bucket)$/.test(words.at(-1) ?? '')) words.push('value');
  return { name: `toolyard_reported_${words.join('_') || 'unnamed'}`, factor: unit?.[2] ?? 1 };
}

/** Any text as the lower-case letters, digits and underscores that a name may have. */
export function snakeCase(name: string): string {
  return String(name)
    .slice(0, 80)
    .replace(/([a-z0-9])([A-Z])/g, '$1_$2')
    .replace(/[^a-zA-Z0-9]+/g, '_')
    .toLowerCase();
}
