import { Validator } from '@cfworker/json-schema';
import type { JsonObject } from '@toolyard/core';
import { type FormEvent, useState } from 'react';
import { type Draft, rowsOf, textOf, valueOfForm, withRow } from './form/draft.js';
import { emptyOf } from './form/fit.js';
import { FormField } from './form/form-field.js';
import { type Spec, specOf } from './form/shape.js';
import { useInSight } from './in-sight.js';
import { Alert } from './states.js';

interface SchemaFormProps {
  /** A button anywhere submits the form by naming this as its `form`. */
  id: string;
  schema: JsonObject;
  onSubmit(value: JsonObject): void;
}

/** The form of a question. An answer can be given only once, so it is checked before it is sent. */
export default function SchemaForm({ id, schema, onSubmit }: SchemaFormProps) {
  const [root] = useState(() => ({ type: 'object', ...schema }));
  const spec = specOf(root, root);
  const [draft, setDraft] = useState(() => withDefaults(spec));
  const [mistake, setMistake] = useState<{ message: string }>();
  const place = useInSight<HTMLDivElement>(false, mistake);
  const submit = (event: FormEvent) => {
    event.preventDefault();
    try {
      const value = valueOfForm(draft);
      const message = objectionTo(value, schema);
      if (message) setMistake({ message });
      else onSubmit(value);
    } catch (error) {
      setMistake({ message: error instanceof Error ? error.message : String(error) });
    }
  };
  const change = (next: Draft | undefined) => {
    setDraft(next);
    setMistake(undefined);
  };
  return (
    <form id={id} className="stack" onSubmit={submit}>
      <FormField path="" spec={spec} draft={draft} onChange={change} />
      {mistake && (
        <div ref={place}>
          <Alert failure={mistake} />
        </div>
      )}
    </form>
  );
}

/** MCP asks a client to fill in an elicitation's defaults. */
function withDefaults({ shapes: [shape] }: Spec): Draft | undefined {
  if (shape.kind !== 'object') return emptyOf(shape);
  let rows = rowsOf(emptyOf(shape));
  for (const { name, required, spec } of shape.members) {
    const { preset } = spec();
    if (!required && preset && textOf(preset) !== 'null')
      rows = withRow(rows, { key: name, draft: preset });
  }
  return { kind: 'object', rows };
}

/** This validator interprets schemas, so the page's policy can forbid `eval`. */
function objectionTo(value: JsonObject, schema: JsonObject): string | undefined {
  try {
    const error = new Validator(structuredClone(schema), '2020-12').validate(value).errors.at(-1);
    const field = decodeURI(error?.instanceLocation.slice(2) ?? '');
    return error && (field ? `"${field}": ${error.error}` : error.error);
  } catch {
    // A schema that is broken itself must not keep the user from answering.
    return undefined;
  }
}
