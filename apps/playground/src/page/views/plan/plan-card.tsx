import type { JsonObject } from '@toolyard/core';
import { stringifyJson } from '@toolyard/core/json';
import type { Plan, StepOutcome } from '@toolyard/planner';
import { Play, Square, X } from 'lucide-react';
import { useState } from 'react';
import { type Task, useLink } from '../../link/hooks.js';
import { pretty } from '../../link/json.js';
import { Badge, stateOfFailure } from '../../parts/badge.js';
import { Button } from '../../parts/button.js';
import { ResultContent, Text } from '../../parts/content.js';
import { count, duration } from '../../parts/format.js';
import { Graph } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';

/** A plan, with what the server needs to run exactly that one. */
export interface Drawn {
  id: string;
  plan: Plan;
  request: { targets: string[]; inputs: JsonObject; digest: string };
}

interface PlanCardProps extends Drawn {
  task: Task<unknown>;
  /** True when the form no longer says what this plan was made from. */
  isStale: boolean;
  /** Given for a plan that a later one has replaced. It stays for its run, and cannot run again. */
  onDismiss?(): void;
}

const STALE = {
  message: 'You have changed the targets or inputs since this plan was drawn. Press Make plan.',
};

/** A plan as a graph, and how each step of its run ended. */
export function PlanCard({ plan, request, task, isStale, onDismiss }: PlanCardProps) {
  const link = useLink();
  const [outcomes, setOutcomes] = useState<StepOutcome[]>([]);
  const run = (signal: AbortSignal) => {
    setOutcomes([]);
    const onEvent = (outcome: StepOutcome) => setOutcomes((old) => [...old, outcome]);
    return link.request('runPlan', request, { signal, onEvent });
  };
  const outcomeOf = (tool: string) => outcomes.find((it) => it.tool === tool);
  const nodes = plan.steps.map(({ tool, readOnly, links }) => {
    const outcome = outcomeOf(tool);
    const isRunning = task.busy && links.every(({ from }) => outcomeOf(from)?.status === 'ok');
    const role = plan.targets.includes(tool) ? 'Target' : 'Added';
    const content = (
      <>
        <code className="clip" title={tool}>
          {tool}
        </code>
        <div className="row">
          <small>{`${role}, ${readOnly ? 'read-only' : 'may write'}`}</small>
          {outcome ? <Badge state={stateOf(outcome)} /> : isRunning && <Badge state="running" />}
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
    <section className="card" aria-label={onDismiss ? 'An earlier run' : 'The plan'}>
      <header className="card-head">
        <div>
          <h2>{`${onDismiss ? 'An earlier run of ' : ''}${count(plan.steps.length, 'step')}`}</h2>
          <p className="muted">
            {onDismiss ? (
              <code>{stringifyJson(request.inputs)}</code>
            ) : (
              'A solid link is declared by its tool. A dashed one is inferred by name and type.'
            )}
          </p>
        </div>
        {task.busy && (
          <Button icon={Square} onClick={task.cancel}>
            Cancel
          </Button>
        )}
        {onDismiss ? (
          !task.busy && (
            <Button icon={X} tone="quiet" label="Dismiss this run" onClick={onDismiss} />
          )
        ) : (
          <Button
            icon={Play}
            tone="primary"
            busy={task.busy}
            disabled={isStale || plan.problems.length > 0}
            onClick={() => task.run(run)}
          >
            Run plan
          </Button>
        )}
      </header>
      {isStale && !onDismiss && <Alert failure={STALE} mild />}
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
            <Badge state={stateOf({ status, error })} />
          </summary>
          <div className="columns">
            <Text>
              {blockedBy ? `It lacked the output of ${blockedBy.join(', ')}.` : pretty(args ?? {})}
            </Text>
            <div className="stack">
              {error ? <Alert failure={error} /> : result && <ResultContent result={result} />}
            </div>
          </div>
        </details>
      ))}
    </section>
  );
}

function stateOf({ status, error }: Pick<StepOutcome, 'status' | 'error'>): string {
  return error ? stateOfFailure(error) : status;
}
