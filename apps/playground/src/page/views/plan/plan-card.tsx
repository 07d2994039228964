import type { JsonObject } from '@toolyard/core';
import type { Plan, StepOutcome } from '@toolyard/planner';
import { Play, Square } from 'lucide-react';
import { useState } from 'react';
import { useLink, useTask } from '../../link/hooks.js';
import { pretty } from '../../link/json.js';
import { Badge } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { Parts, Text } from '../../parts/content.js';
import { count, duration } from '../../parts/format.js';
import { Graph } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';

/** What was asked of the planner. */
export interface Wish {
  targets: string[];
  inputs: JsonObject;
}

/** A plan as a graph, and how each step of its run ended. */
export function PlanCard({ wish, plan }: { wish: Wish; plan: Plan }) {
  const link = useLink();
  const [outcomes, setOutcomes] = useState<StepOutcome[]>([]);
  const task = useTask();
  const run = (signal: AbortSignal) => {
    setOutcomes([]);
    const onEvent = (outcome: StepOutcome) => setOutcomes((old) => [...old, outcome]);
    return link.request('runPlan', wish, { signal, onEvent });
  };
  const nodes = plan.steps.map(({ tool, readOnly }) => {
    const outcome = outcomes.find((it) => it.tool === tool);
    const role = plan.targets.includes(tool) ? 'Target' : 'Added';
    const content = (
      <>
        <code className="clip" title={tool}>
          {tool}
        </code>
        <div className="row">
          <small>{`${role}, ${readOnly ? 'read-only' : 'may write'}`}</small>
          {outcome && <Badge state={outcome.status} />}
        </div>
      </>
    );
    return { id: tool, content };
  });
  const edges = plan.steps.flatMap(({ tool: to, links }) =>
    links.map(({ from, field, input, kind }) => {
      const lines = [field === input ? field : `${field} → ${input}`, kind];
      return { from, to, lines, dashed: kind === 'inferred' };
    }),
  );

  return (
    <section className="card" aria-label="The plan">
      <header className="card-head">
        <div>
          <h2>{count(plan.steps.length, 'step')}</h2>
          <p className="muted">
            A solid link is declared by its tool. A dashed one is inferred by name and type.
          </p>
        </div>
        {task.busy && (
          <Button icon={Square} onClick={task.cancel}>
            Cancel
          </Button>
        )}
        <Button
          icon={Play}
          tone="primary"
          busy={task.busy}
          disabled={plan.problems.length > 0}
          onClick={() => task.run(run)}
        >
          Run plan
        </Button>
      </header>
      {nodes.length > 0 && <Graph label="Steps" {...{ nodes, edges }} />}
      {plan.problems.map(({ message }) => (
        <Alert key={message} failure={{ message }} />
      ))}
      {plan.notes.map((message) => (
        <Alert key={message} failure={{ message }} mild />
      ))}
      <Alert failure={task.failure} />
      {outcomes.map(({ tool, status, args, result, error, blockedBy, durationMs }) => (
        <details key={tool} className="call" open={status !== 'ok' || plan.targets.includes(tool)}>
          <summary>
            <code className="clip">{tool}</code>
            <small>{duration(durationMs)}</small>
            <Badge state={status} />
          </summary>
          <div className="columns">
            <Text>
              {blockedBy ? `It lacked the output of ${blockedBy.join(', ')}.` : pretty(args ?? {})}
            </Text>
            <div className="stack">
              {error ? <Alert failure={error} /> : <Parts parts={result?.content ?? []} />}
            </div>
          </div>
        </details>
      ))}
    </section>
  );
}
