import { Workflow, X } from 'lucide-react';
import { type FormEvent, useId, useState } from 'react';
import { useLink, useLive, useQuery, useTask, useTasks } from '../../link/hooks.js';
import { parseObject } from '../../link/json.js';
import { Button } from '../../parts/button.js';
import { Field } from '../../parts/fields.js';
import { Alert, Empty } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { type Drawn, PlanCard } from './plan-card.js';

const EXAMPLE = {
  targets: ['shop__track_parcel', 'shop__get_invoice'],
  inputs: '{ "email": "orders@example.com" }',
};
const MOST_SUGGESTIONS = 30;
const MOST_EARLIER_RUNS = 10;

export function PlanView() {
  const link = useLink();
  const names =
    useQuery('listTools', {}, useLive('toolsVersion')).value?.map((it) => it.name) ?? [];
  const [targets, setTargets] = useState<string[]>([]);
  const [typed, setTyped] = useState('');
  const [inputs, setInputs] = useState('');
  /** The latest plan first. `form` is what the form said when it was drawn. */
  const [plans, setPlans] = useState<(Drawn & { form: string })[]>([]);
  const task = useTask<void>();
  const runs = useTasks();
  const [latest, ...replaced] = plans;
  const ended = replaced
    .filter(({ id }) => runs.of(id).ms !== undefined)
    .slice(0, MOST_EARLIER_RUNS);
  const kept = plans.filter((it) => it === latest || runs.of(it.id).busy || ended.includes(it));
  if (kept.length < plans.length) setPlans(kept);
  const list = useId();

  function plan(wanted: string[], given: string): void {
    const chosen = [...new Set(wanted.flatMap((name) => name.trim() || []))];
    setTargets(chosen);
    setTyped('');
    setInputs(given);
    void task.run(async (signal) => {
      if (chosen.length === 0) throw new Error('Name at least one target tool.');
      const wish = { targets: chosen, inputs: parseObject(given, 'The inputs') };
      const { plan, digest } = await link.request('createPlan', wish, { signal });
      const drawn = { id: crypto.randomUUID(), plan, request: { ...wish, digest } };
      setPlans((old) => [{ ...drawn, form: formOf(chosen, '', given) }, ...old]);
    });
  }
  const submit = (event: FormEvent) => {
    event.preventDefault();
    plan([...targets, ...typed.split(/[\s,]+/)], inputs);
  };

  return (
    <View
      title="Plan"
      lead="Name the tools you want and the inputs you have. The planner finds the calls between."
    >
      <form className="card padded form-grid" onSubmit={submit}>
        <div className="field">
          <Field
            label="Add a target tool"
            list={list}
            placeholder="Type its name"
            value={typed}
            onChange={setTyped}
          />
          <datalist id={list}>
            {names
              .filter((name) => name.includes(typed))
              .slice(0, MOST_SUGGESTIONS)
              .map((name) => (
                <option key={name} value={name} />
              ))}
          </datalist>
        </div>
        <Field
          label="Inputs at hand, as JSON"
          className="mono"
          placeholder='{ "name": "value" }'
          value={inputs}
          onChange={setInputs}
        />
        <div className="row whole">
          <Button type="submit" icon={Workflow} busy={task.busy}>
            Make plan
          </Button>
          {targets.map((name) => (
            <span key={name} className="pill">
              <code>{name}</code>
              <Button
                icon={X}
                tone="quiet"
                label={`Remove ${name}`}
                onClick={() => setTargets(targets.filter((it) => it !== name))}
              />
            </span>
          ))}
        </div>
      </form>
      <Alert failure={task.failure} />
      {kept.map(({ form, ...drawn }) => (
        <PlanCard
          key={drawn.id}
          {...drawn}
          task={runs.of(drawn.id)}
          isStale={form !== formOf(targets, typed, inputs)}
          onDismiss={
            drawn.id === latest?.id
              ? undefined
              : () => setPlans(plans.filter(({ id }) => id !== drawn.id))
          }
        />
      ))}
      {!latest && (
        <div className="card">
          <Empty icon={Workflow} title="No plan yet">
            <p>A plan is drawn first. Nothing is called until you run it.</p>
            {EXAMPLE.targets.every((name) => names.includes(name)) && (
              <Button onClick={() => plan(EXAMPLE.targets, EXAMPLE.inputs)}>Try an example</Button>
            )}
          </Empty>
        </div>
      )}
    </View>
  );
}

function formOf(targets: string[], typed: string, inputs: string): string {
  return JSON.stringify([targets, typed.trim(), inputs.trim()]);
}
