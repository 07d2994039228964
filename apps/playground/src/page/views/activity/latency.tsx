import type { ActivityItem } from '../../../server/protocol.js';
import { hasFailed } from '../../../server/state/activity-kinds.js';
import { duration } from '../../parts/format.js';
import { Plot } from '../../parts/heavy.js';

type Call = Extract<ActivityItem, { kind: 'call' }>;

/** A logarithmic axis has no zero. */
const SHORTEST_MS = 0.01;

/** How long each call took, and the figures that sum that up. */
export function Latency({ calls }: { calls: Call[] }) {
  const inOrder = calls.toSorted((a, b) => a.time - b.time);
  const durations = calls.map(({ durationMs }) => durationMs).sort((a, b) => a - b);
  const quantile = (fraction: number) => durations[Math.ceil(durations.length * fraction) - 1];
  const valuesOf = (belongs: (call: Call) => boolean) =>
    inOrder.map((it) => (belongs(it) ? Math.max(SHORTEST_MS, it.durationMs) : null));
  const figures = {
    Calls: calls.length,
    Failed: calls.filter(hasFailed).length,
    Median: duration(quantile(0.5)),
    '95th percentile': duration(quantile(0.95)),
  };
  return (
    <section className="card padded latency" aria-label="Latency">
      <dl className="figures">
        {Object.entries(figures).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
      {calls.length === 0 ? (
        <p className="muted">The latency plot appears with the first call.</p>
      ) : (
        <Plot
          title="Latency of each call"
          kind="dots"
          times={inOrder.map(({ time }) => time)}
          series={[
            { label: 'ok', colour: '--accent', values: valuesOf((it) => it.outcome === 'ok') },
            { label: 'failed', colour: '--bad', values: valuesOf(hasFailed) },
            {
              label: 'cancelled',
              colour: '--muted',
              values: valuesOf((it) => it.outcome === 'CANCELLED'),
            },
          ]}
        />
      )}
    </section>
  );
}
