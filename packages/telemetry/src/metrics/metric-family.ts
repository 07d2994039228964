import type { Metric } from '@toolyard/core';

export type Labels = Record<string, string>;

interface Series {
  labels: Labels;
  /** A counter's or gauge's value, or a histogram's sum. */
  value: number;
  count: number;
  buckets: number[];
}

const MAX_LABEL_CHARS = 128;

/** One Prometheus metric with a bounded number of series. */
export class MetricFamily {
  readonly #series = new Map<string, Series>();

  constructor(
    readonly name: string,
    readonly kind: Metric['kind'],
    private readonly help: string,
    private readonly maxSeries: number,
    private readonly bounds: readonly number[] = [],
  ) {}

  /** False when the labels would make one series too many. `key` is their text, if that is at hand. */
  observe(labels: Labels, value: number, key = labelText(labels)): boolean {
    let series = this.#series.get(key);
    if (!series) {
      if (this.#series.size >= this.maxSeries) return false;
      series = { labels, value: 0, count: 0, buckets: this.bounds.map(() => 0) };
      this.#series.set(key, series);
    }
    series.value = this.kind === 'gauge' ? value : series.value + value;
    series.count++;
    const bucket = this.bounds.findIndex((bound) => value <= bound);
    if (bucket >= 0) series.buckets[bucket] = (series.buckets[bucket] ?? 0) + 1;
    return true;
  }

  /** Its lines in the text format. */
  text(): string {
    const { name, kind } = this;
    let text = `# HELP ${name} ${this.help}\n# TYPE ${name} ${kind}\n`;
    for (const [key, { labels, value, count, buckets }] of this.#series) {
      if (kind !== 'histogram') {
        text += `${name}${key} ${numberText(value)}\n`;
        continue;
      }
      let below = 0;
      for (const [index, bound] of this.bounds.entries()) {
        below += buckets[index] ?? 0;
        text += `${name}_bucket${labelText({ ...labels, le: String(bound) })} ${below}\n`;
      }
      text += `${name}_bucket${labelText({ ...labels, le: '+Inf' })} ${count}\n`;
      text += `${name}_sum${key} ${numberText(value)}\n${name}_count${key} ${count}\n`;
    }
    return text;
  }
}

/** Labels as they are written after a metric's name. */
export function labelText(labels: Labels): string {
  const pairs = Object.entries(labels).map(([name, value]) => {
    const escaped = value
      .slice(0, MAX_LABEL_CHARS)
      .replace(/["\\]/g, '\\$&')
      .replaceAll('\n', '\\n');
    // Half a character is not UTF-8, and two different halves would be sent as the same bytes.
    return `${name}="${escaped.replace(/\p{Surrogate}/gu, '\ufffd')}"`;
  });
  return pairs.length > 0 ? `{${pairs.join(',')}}` : '';
}

function numberText(value: number): string {
  return Number.isFinite(value) ? String(value) : value > 0 ? '+Inf' : '-Inf';
}
