import type { JsonObject, Prompt } from '@toolyard/core';
import { Square } from 'lucide-react';
import { type SyntheticEvent, useState } from 'react';
import { type Task, useLink } from '../link/hooks.js';
import { Button } from '../parts/button.js';
import { Parts } from '../parts/content.js';
import { Field } from '../parts/fields.js';
import { isRunKey } from '../parts/form/text-box.js';
import { useInSight } from '../parts/in-sight.js';
import { Alert } from '../parts/states.js';
import { PromptArguments } from './prompt-arguments.js';

/** A resource, a template (its `uri` has braces) or, with no `uri`, a prompt. */
export type Item = Pick<Prompt, 'name' | 'description' | 'arguments'> & {
  extension: string;
  uri?: string;
};

/** A resource's contents, or a prompt's messages. */
export type Reading = { role: string; parts: JsonObject[] }[];

interface LibraryPanelProps {
  /** The item as the list has it now. When it leaves the list, its panel stays as it was. */
  listed: Item | undefined;
  /** What is known of it without the list. */
  known: Item;
  task: Task<Reading>;
}

/** One resource or prompt: what it takes, and what it last gave. */
export function LibraryPanel({ listed, known, task }: LibraryPanelProps) {
  const link = useLink();
  const [item, setItem] = useState(known);
  if (listed && listed !== item) setItem(listed);
  const { name, extension } = item;
  const [uri, setUri] = useState(item.uri);
  const [typed, setTyped] = useState<Record<string, string>>({});
  // An argument that the prompt no longer declares has no box, so it is not sent.
  const args = Object.fromEntries(
    Object.entries(typed).filter(([key]) => item.arguments?.some((it) => it.name === key)),
  );
  const place = useInSight<HTMLDivElement>(task.busy, task.value ?? task.failure);
  const submit = (event: SyntheticEvent) => {
    event.preventDefault();
    if (task.busy) return;
    void task.run(async (signal) => {
      if (uri !== undefined) {
        const { contents } = await link.request('readResource', { uri, extension }, { signal });
        return [{ role: 'Contents', parts: contents }];
      }
      const { messages } = await link.request('getPrompt', { name, args }, { signal });
      return messages.map(({ role, content }) => ({ role, parts: [content] }));
    });
  };
  return (
    <form
      className="detail stack"
      aria-label={name}
      onSubmit={submit}
      onKeyDown={(event) => isRunKey(event) && submit(event)}
    >
      <header>
        <h2 className="mono">{name}</h2>
        <p className="muted">of {extension}</p>
      </header>
      {item.description && <p className="prose">{item.description}</p>}
      {uri !== undefined && (
        <Field
          label="URI"
          hint={
            item.uri?.includes('{') ? 'This is a template: replace each part in braces.' : undefined
          }
          value={uri}
          onChange={setUri}
        />
      )}
      <PromptArguments declared={item.arguments} value={args} onChange={setTyped} />
      <div className="row">
        <Button type="submit" tone="primary" busy={task.busy}>
          {uri === undefined ? 'Get prompt' : 'Read'}
        </Button>
        {task.busy && (
          <Button icon={Square} onClick={task.cancel}>
            Cancel
          </Button>
        )}
      </div>
      <div ref={place} className="stack" aria-live="polite">
        <Alert failure={task.failure} />
        {task.value?.length === 0 && <p className="muted">The prompt has no messages.</p>}
        {task.value?.map(({ role, parts }, index) => (
          <section key={index} className="outcome stack">
            <h3>{role}</h3>
            <Parts parts={parts} />
          </section>
        ))}
      </div>
    </form>
  );
}
