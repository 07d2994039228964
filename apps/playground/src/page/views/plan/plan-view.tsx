import type { Plan } from '@toolyard/planner';
import { Workflow, X } from 'lucide-react';
import { type FormEvent, useId, useState } from 'react';
import { useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import { parseObject } from '../../link/json.js';
import { Button } from '../../parts/button.js';
import { Field } from '../../parts/fields.js';
import { Alert, Empty } from '../../parts/states.js';
import { View } from '../../parts/view.js';
import { PlanCard, type Wish } from './plan-card.js';

const EXAMPLE = {
  targets: ['shop__track_parcel', 'shop__get_invoice'],
  inputs: '{ "email": "orders@example.com" }',
};
const MOST_SUGGESTIONS = 30;

export function PlanView() {
  const link = useLink();
  const names =
    useQuery('listTools', {}, useLive('toolsVersion')).value?.map((it) => it.name) ?? [];
  const [targets, setTargets] = useState<string[]>([]);
  const [typed, setTyped] = useState('');
  const [inputs, setInputs] = useState('');
  const task = useTask<{ wish: Wish; plan: Plan }>();
  const list = useId();

  function plan(wanted: string[], given: string): void {
    const chosen = [...new Set(wanted.flatMap((name) => name.trim() || []))];
    setTargets(chosen);
    setTyped('');
    setInputs(given);
    void task.run(async (signal) => {
      if (chosen.length === 0) throw new Error('Name at least one target tool.');
      const wish = { targets: chosen, inputs: parseObject(given, 'The inputs') };
      return { wish, plan: await link.request('createPlan', wish, { signal }) };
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
      {task.value ? (
        <PlanCard {...task.value} />
      ) : (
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
