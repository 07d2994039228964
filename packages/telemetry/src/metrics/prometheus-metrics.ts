import type { CallEvent, ExtensionManager, ExtensionStatus } from '@toolyard/core';
import { type Labels, labelText, MetricFamily } from './metric-family.js';
import { ReportedMetrics } from './reported-metrics.js';

/** A manager's metrics, counted from the moment that this was made. */
export interface PrometheusMetrics {
  /** The `Content-Type` with which to serve `text()`. */
  readonly contentType: string;
  /** Every metric, in Prometheus's text format. */
  text(): string;
  /** Stops listening. */
  close(): void;
}

/** The bound on series. */
export interface PrometheusMetricsOptions {
  /** The tools that get a label of their own; later ones count as `(other)`. Default 1,000. */
  maxTools?: number;
}

/** A tool's labels, with the text that would be slow to make for each call. */
type Labelled = { labels: Labels; text: string };

const SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300];
const STATES = ['starting', 'ready', 'restarting', 'failed', 'idle', 'stopped'];

/** Counts calls, errors, durations, restarts and what extensions report, for Prometheus. */
export function prometheusMetrics(
  manager: Pick<ExtensionManager, 'on' | 'status'>,
  { maxTools = 1000 }: PrometheusMetricsOptions = {},
): PrometheusMetrics {
  const counter = (name: string, help: string) => new MetricFamily(name, 'counter', help, Infinity);
  const calls = counter('toolyard_calls_total', 'Tool calls that have ended.');
  const errors = counter('toolyard_call_errors_total', 'Tool calls that failed, by code.');
  const dropped = counter('toolyard_dropped_metrics_total', 'Reported values that were left out.');
  const durations = new MetricFamily(
    'toolyard_call_duration_seconds',
    'histogram',
    'How long tool calls took, with waits and retries.',
    Infinity,
    SECONDS,
  );
  const reported = new ReportedMetrics();
  const tools = new Map<string, Labelled>();
  /** Instances come and go, and their own counts with them. */
  const instanceRestarts = new Map<string, number>();

  function labelsOf({ extension, tool, outcome, caller, session }: CallEvent): Labelled {
    // Callers choose names freely, so a name gets a label only when it is known to be a tool's.
    if (extension === undefined || outcome === 'TOOL_NOT_FOUND') {
      return labelled('(unknown)', '(unknown)');
    }
    const key = `${extension}\n${tool}`;
    const known = tools.get(key);
    if (known) return known;
    // Any name under the prefix of an extension that never started is routed to that extension.
    const unlisted = (s: ExtensionStatus) => s.name === extension && s.toolCount === undefined;
    const answered = outcome === 'ok' || outcome === 'tool_error';
    if (!answered && manager.status({ caller, session }).some(unlisted))
      return labelled(extension, '(unknown)');
    if (tools.size >= maxTools) return labelled(extension, '(other)');
    const own = labelled(extension, tool);
    tools.set(key, own);
    return own;
  }

  dropped.observe({}, 0);
  const subscriptions = [
    manager.on('call', (call) => {
      const { labels, text } = labelsOf(call);
      calls.observe(labels, 1, text);
      durations.observe(labels, call.durationMs / 1000, text);
      if (call.outcome !== 'ok') errors.observe({ ...labels, code: call.outcome }, 1);
    }),
    manager.on('status', ({ name, state, owner }) => {
      if (owner && state === 'restarting')
        instanceRestarts.set(name, (instanceRestarts.get(name) ?? 0) + 1);
    }),
    manager.on('metric', (metric) => {
      if (!reported.add(metric)) dropped.observe({}, 1);
    }),
  ];

  return {
    contentType: 'text/plain; version=0.0.4; charset=utf-8',
    text: () =>
      [
        calls,
        errors,
        durations,
        ...statusFamilies(manager.status(), instanceRestarts),
        dropped,
        reported,
      ]
        .map((family) => family.text())
        .join(''),
    close() {
      for (const unsubscribe of subscriptions) unsubscribe();
    },
  };
}

function labelled(extension: string, tool: string): Labelled {
  const labels = { extension, tool };
  return { labels, text: labelText(labels) };
}

function statusFamilies(
  statuses: readonly ExtensionStatus[],
  instanceRestarts: ReadonlyMap<string, number>,
): MetricFamily[] {
  const family = (name: string, kind: 'counter' | 'gauge', help: string) =>
    new MetricFamily(`toolyard_extension_${name}`, kind, help, Infinity);
  const restarts = family(
    'restarts_total',
    'counter',
    'Times that an extension was started again.',
  );
  const states = family('state', 'gauge', '1 for the state that an extension is in.');
  const tools = family('tools', 'gauge', 'The tools that an extension offers.');
  const instances = family('instances', 'gauge', 'The instances of an extension that are running.');
  for (const status of statuses) {
    const { name: extension, per } = status;
    restarts.observe({ extension }, per ? (instanceRestarts.get(extension) ?? 0) : status.restarts);
    if (status.instances !== undefined) instances.observe({ extension }, status.instances);
    for (const state of STATES)
      states.observe({ extension, state }, Number(state === stateOf(status)));
    if (status.toolCount !== undefined) tools.observe({ extension }, status.toolCount);
  }
  return [restarts, states, tools, instances];
}

/** With `per`, the status is that of the host's own instance, which speaks for no other. */
function stateOf({ state, instances }: ExtensionStatus): ExtensionStatus['state'] {
  if (instances === undefined) return state;
  return instances > 0 ? 'ready' : 'idle';
}
