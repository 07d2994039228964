import type { JsonObject } from '@toolyard/core';
import { type FormEvent, useState } from 'react';
import { useLink, useLive, useQuery, useTask } from '../../link/hooks.js';
import { Button } from '../../parts/button.js';
import { Dialog } from '../../parts/dialog.js';
import { Field, Segments } from '../../parts/fields.js';
import { CodeEditor } from '../../parts/heavy.js';
import { Alert } from '../../parts/states.js';
import type { Slot } from './dialog-slots.js';
import { type Draft, draftOf, entryOf } from './draft.js';
import { type EntryField, fieldsOf, TYPES } from './entry-fields.js';
import { FormDialog } from './form-dialog.js';

const CONTAINABLE = ['stdio', 'builtin', 'inline_python'];
const THIRD_PARTY = 'A type that your config loads. Give its own fields under Other fields.';
const NOT_A_START = ['CONFIG_INVALID', 'NAME_CONFLICT'];
const BLANK: Draft = { name: '', type: 'stdio', texts: {}, image: '', others: '' };

/** Adds an extension or, given its `name`, edits one. */
export function EntryDialog({ name, slot }: { name?: string; slot: Slot }) {
  const { value, failure } = useQuery('getEntry', name === undefined ? undefined : { name });
  // Once the form is there it stays, even if its entry is removed meanwhile.
  const [entry, setEntry] = useState(value);
  if (value && !entry) setEntry(value);
  if (name === undefined || entry) return <EntryForm {...{ entry, name, slot }} />;
  if (!failure) return null;
  return (
    <Dialog
      title={`Edit ${name}`}
      onClose={slot.end}
      footer={<Button onClick={slot.end}>Cancel</Button>}
    >
      <Alert failure={failure} />
    </Dialog>
  );
}

function EntryForm({ entry, name, slot }: { entry?: JsonObject; name?: string; slot: Slot }) {
  const link = useLink();
  const { uv, docker } = useLive('capabilities');
  const { types } = useLive('setup');
  const [first] = useState(() => (entry ? draftOf(entry) : BLANK));
  const [draft, setDraft] = useState(first);
  const task = useTask<void>();
  const change = (part: Partial<Draft>) => setDraft((old) => ({ ...old, ...part }));
  const state = useLive('extensions').find((row) => row.name === name)?.state;
  // An extension that was disabled while its edit was put aside stays disabled.
  const stillOff = state === 'stopped' && entry?.enabled !== false && { enabled: false };
  const save = (keepFailed: boolean) =>
    task.run(async () => {
      const edited = { ...stillOff, ...entryOf(draft) };
      await link.request('saveEntry', { entry: edited, replacing: name, keepFailed });
      slot.end();
    });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    if (!task.busy) void save(false);
  };
  const didNotStart = task.failure?.code && !NOT_A_START.includes(task.failure.code);

  return (
    <FormDialog
      title={name === undefined ? 'Add an extension' : `Edit ${name}`}
      slot={slot}
      isFilled={draft !== first}
      busy={task.busy}
      failure={task.failure}
      note={
        JSON.stringify(entry ?? '').includes('***') && (
          <small>
            *** stands for what stays on the server. Leave that value as it is to keep it.
          </small>
        )
      }
      actions={
        <>
          {name === undefined && didNotStart && (
            <Button onClick={() => save(true)}>Add it anyway</Button>
          )}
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
            options={[...new Set([...types, draft.type])]}
            value={draft.type}
            onChange={(type) => change({ type })}
          />
          <small>{TYPES.get(draft.type)?.about ?? THIRD_PARTY}</small>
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
        <details className="whole" open={first.others !== '' || !TYPES.has(draft.type)}>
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
    </FormDialog>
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
  const { key, kind, label, hint, placeholder, options = [] } = field;
  if (kind === 'choice') {
    const [unset = ''] = options;
    return (
      <div className="field">
        <span className="label">{label}</span>
        <Segments
          {...{ label, options }}
          value={text || unset}
          onChange={(it) => onChange(it === unset ? '' : it)}
        />
        <small>{hint}</small>
      </div>
    );
  }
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
    <div
      className={
        ['args', 'spec', 'credentials', 'uri', 'headers', 'dependencies'].includes(key)
          ? 'whole'
          : undefined
      }
    >
      <Field value={text} {...{ label, hint, placeholder, rows, onChange }} />
    </div>
  );
}
