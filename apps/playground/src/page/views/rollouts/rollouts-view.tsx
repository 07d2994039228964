import { GitFork, Play } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { useLink, useLive, useTask } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Field } from '../../parts/fields.js';
import { Alert, Empty } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { RolloutCard } from './rollout-card.js';

export function RolloutsView() {
  const rollouts = useLive('rollouts');
  return (
    <View
      title="Rollouts"
      lead="A candidate takes a share of callers, and is rolled back if it is clearly worse."
    >
      <DemoControls hasDemo={rollouts.some(({ name }) => name === 'demo-pricing')} />
      {rollouts.map((rollout) => (
        <RolloutCard key={rollout.name} rollout={rollout} />
      ))}
      {rollouts.length === 0 && (
        <div className="card">
          <Empty icon={GitFork} title="No rollout is under way">
            <p>
              Start the demo, or declare one under <code>policy.rollouts</code> in the config.
            </p>
          </Empty>
        </div>
      )}
    </View>
  );
}

function DemoControls({ hasDemo }: { hasDemo: boolean }) {
  const link = useLink();
  const hasTraffic = useLive('rolloutTraffic');
  const [share, setShare] = useState('20');
  const [failures, setFailures] = useState('25');
  const task = useTask();
  const start = (event: FormEvent) => {
    event.preventDefault();
    const options = { share: Number(share) / 100, failureRate: Number(failures) / 100 };
    void task.run(() => link.request('startRolloutDemo', options));
  };
  const percentage = { type: 'number', min: 0, max: 100, required: true };
  return (
    <form className="card" aria-label="Demo" onSubmit={start}>
      <div className="card-head rollout-demo">
        <div>
          <h2>Try one</h2>
          <p className="muted">
            {hasTraffic
              ? 'Made-up callers are calling, 20 times a second.'
              : 'Two real servers and made-up callers. The stable one fails 2% of calls.'}
          </p>
        </div>
        <Field label="Candidate's share, %" {...percentage} value={share} onChange={setShare} />
        <Field label="Its failures, %" {...percentage} value={failures} onChange={setFailures} />
        {hasDemo && <Button onClick={() => link.act('endRolloutDemo', {})}>End demo</Button>}
        <Button type="submit" icon={Play} tone="primary" busy={task.busy}>
          Start demo
        </Button>
      </div>
      <Alert failure={task.failure} />
    </form>
  );
}
