import { X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { type Outcome, useLink } from '../link/hooks.js';
import { isObject, pretty } from '../link/json.js';
import type { ResultOf, ResumedRequest } from '../link/link.js';
import { canBeCancelled } from '../link/reload.js';
import { Badge, stateOfFailure } from '../parts/badge.js';
import { Button } from '../parts/button.js';
import { Parts, Text } from '../parts/content.js';
import { Alert } from '../parts/states.js';

/** What was running when the page was reloaded, and how it ends. */
export function ResumedRequests() {
  const [requests, setRequests] = useState(useLink().resumed.filter(({ title }) => title));
  if (requests.length === 0) return null;
  return (
    <section className="resumed stack" aria-label="From before the reload">
      <h2>From before the reload</h2>
      {requests.map((request) => (
        <Resumed
          key={request.key}
          request={request}
          onDismiss={() => setRequests(requests.filter((other) => other !== request))}
        />
      ))}
    </section>
  );
}

function Resumed({ request, onDismiss }: { request: ResumedRequest; onDismiss(): void }) {
  const [outcome, setOutcome] = useState<Outcome<unknown>>();
  useEffect(() => void outcomeOf(request).then(setOutcome), [request]);
  const { value, failure } = outcome ?? {};
  const content = isObject(value) && Array.isArray(value.content) ? value.content : [];
  return (
    <div className="card stack">
      <div className="row">
        <strong className="clip">{request.title}</strong>
        <Badge state={outcome ? stateOf(request, outcome) : 'running'} />
        {outcome && <Button icon={X} tone="quiet" label="Dismiss" onClick={onDismiss} />}
        {!outcome && canBeCancelled(request) && <Button onClick={request.cancel}>Cancel</Button>}
      </div>
      <Alert failure={failure} />
      <Parts parts={content.filter(isObject)} />
      {content.length === 0 && value !== undefined && <Text>{pretty(value)}</Text>}
    </div>
  );
}

/** A pasted config is answered with a report, also when none of it could be added. */
async function outcomeOf(request: ResumedRequest): Promise<Outcome<unknown>> {
  const outcome = await request.outcome;
  if (request.method !== 'importConfig' || outcome.failure) return outcome;
  const { added, taken, problems } = outcome.value as ResultOf<'importConfig'>;
  const text = [
    `Added: ${added.join(', ') || 'nothing'}.`,
    ...taken.map((name) => `There is already an extension "${name}".`),
    ...problems.map(({ message }) => message),
  ].join('\n');
  const isWhole = added.length > 0 && taken.length === 0 && problems.every(({ mild }) => mild);
  return isWhole ? { value: { content: [{ text }] } } : { failure: { message: text } };
}

function stateOf({ method }: ResumedRequest, { value, failure }: Outcome<unknown>): string {
  if (failure) return stateOfFailure(failure);
  const steps = method === 'runPlan' ? (value as ResultOf<'runPlan'>).steps : [];
  if (steps.some(({ error }) => error?.code === 'CANCELLED')) return 'cancelled';
  return isObject(value) && (value.isError || value.ok === false) ? 'failed' : 'ok';
}
