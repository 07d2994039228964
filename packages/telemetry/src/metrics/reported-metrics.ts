import type { ManagerEvents } from '@toolyard/core';
import { type Labels, MetricFamily } from './metric-family.js';
import { conventionalName, snakeCase } from './metric-names.js';

const MAX_NAMES = 500;
/** So that one extension cannot use up the names or the series of the others. */
const MAX_SERIES_FOR_EXTENSION = 1000;
const MAX_NAMES_FOR_EXTENSION = 100;
const MAX_LABELS = 8;
const RESERVED_LABELS = ['extension', 'le', 'quantile'];
/** The unit of a reported value is unknown, so the buckets span times, counts and sizes. */
const BOUNDS = [0.001, 0.01, 0.1, 0.5, 1, 5, 10, 50, 100, 500, 1e3, 1e4, 1e5, 1e6];

/** The metrics that extensions, guards and middleware report, made legal and kept few. */
export class ReportedMetrics {
  readonly #families = new Map<string, MetricFamily>();
  readonly #used = new Map<string, { names: Set<string>; series: Set<string> }>();

  /** False when it is dropped: malformed, of another kind than its name had, or past a bound. */
  add(metric: ManagerEvents['metric']): boolean {
    const { kind, value, extension = '' } = metric;
    if (!['counter', 'gauge', 'histogram'].includes(kind)) return false;
    if (!Number.isFinite(value) || (kind === 'counter' && value < 0)) return false;
    const { name, factor } = conventionalName(metric);
    const labels = legalLabels(metric);
    const series = JSON.stringify([name, labels]);
    const used = this.#used.get(extension) ?? { names: new Set(), series: new Set() };
    if (!used.names.has(name) && used.names.size >= MAX_NAMES_FOR_EXTENSION) return false;
    if (!used.series.has(series) && used.series.size >= MAX_SERIES_FOR_EXTENSION) return false;
    let family = this.#families.get(name);
    if (!family) {
      if (this.#families.size >= MAX_NAMES) return false;
      const help = 'Reported by an extension, a guard or middleware.';
      family = new MetricFamily(name, kind, help, 5000, kind === 'histogram' ? BOUNDS : []);
      this.#families.set(name, family);
    }
    if (family.kind !== kind || !family.observe(labels, value * factor)) return false;
    used.names.add(name);
    used.series.add(series);
    this.#used.set(extension, used);
    return true;
  }

  text(): string {
    return [...this.#families.values()].map((family) => family.text()).join('');
  }
}

function legalLabels({ labels, extension }: ManagerEvents['metric']): Labels {
  const own = Object.entries(labels ?? {})
    .slice(0, MAX_LABELS)
    .map(([given, value]): [string, string] => {
      const name = snakeCase(given);
      const legal = /^[a-z]/.test(name) && !RESERVED_LABELS.includes(name);
      return [legal ? name : `label_${name}`, String(value).slice(0, 128)];
    })
    .sort(([a], [b]) => (a < b ? -1 : 1));
  // Prometheus takes an empty label for an absent one.
  return Object.fromEntries([['extension', extension], ...own].filter(([, value]) => value));
}
