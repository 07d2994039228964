import { Check, ChevronRight, Play, X } from 'lucide-react';
import { useState } from 'react';
import type { DemoStep } from '../../server/demos/demo.js';
import { useLink, useQuery, useTask } from '../link/hooks.js';
import type { ResultOf } from '../link/link.js';
import { Badge } from '../parts/badge.js';
import { Button } from '../parts/button.js';
import { Alert } from '../parts/states.js';
import { View } from '../parts/view.js';
import { AppDemo } from './app-demo.js';

export function DemosView() {
  const { value: demos, failure } = useQuery('listDemos', {});
  return (
    <View
      title="Demos"
      lead="Each runs real processes through the real manager, and cleans up after itself."
    >
      <Alert failure={failure} />
      {demos?.map((demo) => (
        <DemoCard key={demo.id} {...demo} />
      ))}
      <AppDemo />
    </View>
  );
}

function DemoCard({ id, title, summary }: ResultOf<'listDemos'>[number]) {
  const link = useLink();
  const [steps, setSteps] = useState<DemoStep[]>([]);
  const task = useTask<{ ok: boolean }>();
  const run = () => {
    setSteps([]);
    const onEvent = (step: DemoStep) => setSteps((old) => [...old, step]);
    return link.request('runDemo', { id }, { onEvent });
  };
  return (
    <section className="card" aria-label={title}>
      <header className="card-head">
        <div>
          <h2>{title}</h2>
          <p className="muted">{summary}</p>
        </div>
        {task.value && <Badge state={task.value.ok ? 'passed' : 'failed'} />}
        <Button icon={Play} busy={task.busy} onClick={() => task.run(run)}>
          Run
        </Button>
      </header>
      <ol className="steps" aria-live="polite">
        {steps.map(({ text, evidence, holds }) => {
          const Icon = holds === undefined ? ChevronRight : holds ? Check : X;
          return (
            <li key={text} data-holds={holds}>
              <Icon size={15} aria-hidden />
              <div>
                <p>{text}</p>
                {evidence && <pre>{evidence}</pre>}
              </div>
            </li>
          );
        })}
      </ol>
      <Alert failure={task.failure} />
    </section>
  );
}
