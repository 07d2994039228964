import type { JsonObject } from '@toolyard/core';
import { type FormEvent, useState } from 'react';
import { useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { Field, Segments } from '../../parts/fields.js';
import { CodeEditor } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';
import { type Draft, draftOf, entryOf } from './draft.js';
import { type EntryField, fieldsOf, TYPES } from './entry-fields.js';

const CONTAINABLE = ['stdio', 'builtin', 'inline_python'];
const BLANK: Draft = { name: '', type: 'stdio', texts: {}, image: '', others: '' };

/** Adds an extension or, given its `name`, edits one. */
export function EntryDialog({ name, onClose }: { name?: string; onClose(): void }) {
  const { value, failure } = useQuery('getEntry', name === undefined ? undefined : { name });
  if (name === undefined || value) return <EntryForm entry={value} {...{ name, onClose }} />;
  if (!failure) return null;
  return (
    <Dialog
      title={`Edit ${name}`}
      onClose={onClose}
      footer={<Button onClick={onClose}>Cancel</Button>}
    >
      <Alert failure={failure} />
    </Dialog>
  );
}

function EntryForm({
  entry,
  name,
  onClose,
}: {
  entry?: JsonObject;
  name?: string;
  onClose(): void;
}) {
  const link = useLink();
  const { uv, docker } = useLive('capabilities');
  const [draft, setDraft] = useState(() => (entry ? draftOf(entry) : BLANK));
  const [hadOthers] = useState(draft.others !== '');
  const task = useTask<void>();
  const change = (part: Partial<Draft>) => setDraft((old) => ({ ...old, ...part }));
  const submit = (event: FormEvent) => {
    event.preventDefault();
    void task.run(async () => {
      await link.request('saveEntry', { entry: entryOf(draft), replacing: name });
      onClose();
    });
  };

  return (
    <Dialog
      title={name === undefined ? 'Add an extension' : `Edit ${name}`}
      wide
      onClose={onClose}
      footer={
        <>
          <Alert failure={task.failure} />
          {JSON.stringify(entry ?? '').includes('***') && (
            <small>*** is a value that stays on the server. Leave it to keep it.</small>
          )}
          <Button onClick={onClose}>{task.busy ? 'Hide' : 'Cancel'}</Button>
          <Button tone="primary" type="submit" form="entry" busy={task.busy}>
            {name === undefined ? 'Add and start' : 'Save'}
          </Button>
        </>
      }
    >
      <form id="entry" className="form-grid" onSubmit={submit}>
        <div className="field whole">
          <Segments
            label="Type"
            options={[...new Set([...TYPES.keys(), draft.type])]}
            value={draft.type}
            onChange={(type) => change({ type })}
          />
          <small>{TYPES.get(draft.type)?.about}</small>
          {draft.type === 'inline_python' && uv?.available === false && (
            <Alert failure={{ message: uv.detail }} mild />
          )}
        </div>
        <div className="whole">
          <Field label="Name" required value={draft.name} onChange={(it) => change({ name: it })} />
        </div>
        {fieldsOf(draft.type).map((field) => (
          <Box
            key={field.key}
            field={field}
            text={draft.texts[field.key] ?? field.starter ?? ''}
            onChange={(text) =>
              setDraft((old) => ({ ...old, texts: { ...old.texts, [field.key]: text } }))
            }
          />
        ))}
        {(CONTAINABLE.includes(draft.type) || draft.image) && (
          <div className="whole">
            <Field
              label="Container image"
              hint={
                docker?.available ? 'Runs it in a new container, with no network.' : docker?.detail
              }
              disabled={!docker?.available && !entry?.container}
              value={draft.image}
              onChange={(image) => change({ image })}
            />
          </div>
        )}
        <details className="whole" open={hadOthers}>
          <summary>Other fields</summary>
          <Field
            label="Any other field of the entry, as JSON"
            rows={4}
            placeholder={'{ "lazy": true, "available_tools": ["read_file"] }'}
            value={draft.others}
            onChange={(others) => change({ others })}
          />
        </details>
      </form>
    </Dialog>
  );
}

function Box({
  field,
  text,
  onChange,
}: {
  field: EntryField;
  text: string;
  onChange(text: string): void;
}) {
  const { key, kind, label, hint, placeholder } = field;
  if (kind === 'python' || kind === 'json') {
    return (
      <div className="field whole">
        <span className="label">{label}</span>
        <CodeEditor language={kind} initial={text} {...{ label, onChange }} />
        {kind === 'python' && <small>Tab indents. Press Escape, then Tab, to move on.</small>}
      </div>
    );
  }
  const rows =
    kind === 'lines' || kind === 'pairs' ? Math.max(2, text.split('\n').length) : undefined;
  return (
    <div className={['args', 'uri', 'headers', 'dependencies'].includes(key) ? 'whole' : undefined}>
      <Field value={text} {...{ label, hint, placeholder, rows, onChange }} />
    </div>
  );
}
