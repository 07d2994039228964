import type { RolloutRow } from '../../../server/protocol.js';
import { useLink } from '../../link/hooks.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { duration, percent } from '../../parts/format.js';
import { Plot } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';
import { describeRouting } from './routing.js';

const SIDES = [
  { label: 'stable', colour: '--accent' },
  { label: 'candidate', colour: '--second' },
] as const;

/** One rollout: both sides over time, their counts, and the decisions that can be made. */
export function RolloutCard({ rollout }: { rollout: RolloutRow }) {
  const link = useLink();
  const { name, state, reason, history, outages } = rollout;
  const decide = (decision: 'promote' | 'rollBack' | 'reset') => () =>
    link.act('decideRollout', { name, decision });
  const times = history.map(({ time }) => time);
  const seriesOf = (figure: 'successRate' | 'medianMs', scale: number) =>
    SIDES.map((side, index) => ({
      ...side,
      values: history.map((point) => point[figure][index] ?? null).map((it) => it && it * scale),
    }));

  return (
    <section className="card scroll-x" aria-label={name}>
      <header className="card-head">
        <div>
          <div className="row">
            <h2>{name}</h2>
            <Badge state={state} />
          </div>
          <p className="muted">{describeRouting(rollout)}</p>
        </div>
        {state === 'rolled_back' ? (
          <Button onClick={decide('reset')}>Try again</Button>
        ) : (
          <Button onClick={decide('rollBack')}>Roll back</Button>
        )}
        <Button
          disabled={state === 'promoted' || outages.candidate !== undefined}
          onClick={decide('promote')}
        >
          Promote
        </Button>
      </header>
      {reason && (
        <Alert failure={{ message: reason.charAt(0).toUpperCase() + reason.slice(1) }} mild />
      )}
      {history.length > 1 && (
        <div className="columns padded">
          <Plot
            title="Success rate"
            kind="percent"
            times={times}
            series={seriesOf('successRate', 100)}
          />
          <Plot title="Median latency" kind="ms" times={times} series={seriesOf('medianMs', 1)} />
        </div>
      )}
      <table>
        <thead>
          <tr>
            <th>Side</th>
            <th className="number">Calls</th>
            <th className="number">Success</th>
            <th className="number">Median</th>
            <th className="number">95th percentile</th>
            <th>Errors</th>
          </tr>
        </thead>
        {SIDES.map(({ label, colour }) => {
          const side = rollout[label];
          const outage = outages[label];
          const errors = Object.entries(side.errors).map(([kind, times]) => `${times} × ${kind}`);
          return (
            <tbody key={label}>
              <tr>
                <th scope="row">
                  <span className="key">
                    <i style={{ background: `var(${colour})` }} /> {label}
                  </span>{' '}
                  {side.name} {outage && <Badge state={outage} />}
                </th>
                <td className="number">{side.calls}</td>
                <td className="number">{percent(side.successRate)}</td>
                <td className="number">{duration(side.p50Ms)}</td>
                <td className="number">{duration(side.p95Ms)}</td>
                <td>{errors.join(', ') || '–'}</td>
              </tr>
            </tbody>
          );
        })}
      </table>
    </section>
  );
}
