import { ArrowUp, Plus } from 'lucide-react';
import { type ComponentType, type MouseEvent, type ReactNode, useId } from 'react';
import { flushSync } from 'react-dom';
import { Button } from '../button.js';
import { type Draft, type Row, rowsOf, withRow } from './draft.js';
import { emptyOf } from './fit.js';
import { focusFirstInput } from './focus.js';
import type { ListShape, ObjectShape, Spec } from './shape.js';
import { TextBox } from './text-box.js';

export interface FieldProps {
  /** Absent for the form as a whole. */
  name?: string;
  /** The keys and indexes that lead to the field, each after a slash. */
  path: string;
  spec: Spec;
  required?: boolean;
  draft: Draft | undefined;
  onChange(draft: Draft | undefined): void;
  /** Takes the field's row out of its collection. */
  onRemove?(): void;
  /** More buttons beside the label. */
  children?: ReactNode;
}

interface CollectionProps<Of> extends Pick<FieldProps, 'path' | 'required' | 'draft' | 'onChange'> {
  shape: Of;
  /** Draws a member, which may be a collection again. */
  Field: ComponentType<FieldProps>;
}

const changed = (rows: Row[], row: Row, change: Partial<Row>) =>
  rows.map((each) => (each === row ? { ...row, ...change } : each));

/** Stands in a row below the members, and moves the focus to the one that it has added. */
function AddButton({ onAdd, children }: { onAdd(): void; children: string }) {
  const add = ({ currentTarget }: MouseEvent) => {
    flushSync(onAdd);
    focusFirstInput(currentTarget.parentElement?.previousElementSibling);
  };
  return (
    <Button icon={Plus} onClick={add}>
      {children}
    </Button>
  );
}

/** The items of a list. Removing the last one unsets an optional list. */
export function Items({
  shape,
  path,
  required,
  draft,
  onChange,
  Field,
}: CollectionProps<ListShape>) {
  const rows = rowsOf(draft);
  const set = (next: Row[]) =>
    onChange(next.length > 0 || required ? { kind: 'list', rows: next } : undefined);
  const add = () => set(withRow(rows, { draft: emptyOf(shape.itemAt(rows.length).shapes[0]) }));
  const raise = (row: Row, index: number) => {
    const others = rows.filter((each) => each !== row);
    set([...others.slice(0, index - 1), row, ...others.slice(index - 1)]);
  };
  return (
    <>
      {rows.map((row, index) => (
        <Field
          key={row.id}
          name={`Item ${index + 1}`}
          path={`${path}/${index}`}
          spec={shape.itemAt(index)}
          draft={row.draft}
          onChange={(item) => set(changed(rows, row, { draft: item }))}
          onRemove={() => set(rows.filter((each) => each !== row))}
        >
          {index > 0 && (
            <Button icon={ArrowUp} tone="quiet" label="Move up" onClick={() => raise(row, index)} />
          )}
        </Field>
      ))}
      <div className="row">
        <AddButton onAdd={add}>Add an item</AddButton>
        {rows.length === 0 && <small>{draft ? 'An empty list is sent' : 'Not set'}</small>}
      </div>
    </>
  );
}

/** An object's declared fields, then those that the user names. An unset object is closed. */
export function Members(props: CollectionProps<ObjectShape>) {
  const { shape, path, required, draft, onChange, Field } = props;
  const { members, isOpen } = shape;
  const id = useId();
  const rows = rowsOf(draft);
  const isMap = members.length === 0;
  const set = (next: Row[]) =>
    onChange(next.length > 0 || required || !isMap ? { kind: 'object', rows: next } : undefined);
  const without = (row?: Row) => rows.filter((each) => each !== row);
  const rowOf = (name: string) => rows.find(({ key, isAdded }) => key === name && !isAdded);
  const put = (key: string, value: Draft | undefined) => {
    const row = rowOf(key);
    if (!value) set(without(row));
    else set(row ? changed(rows, row, { draft: value }) : withRow(rows, { key, draft: value }));
  };
  const add = () => set(withRow(rows, { isAdded: true, draft: emptyOf(shape.other().shapes[0]) }));
  const declared = new Set(members.map(({ name }) => rowOf(name)));

  if (!draft && !isMap) {
    return (
      <div className="row">
        <Button icon={Plus} onClick={() => onChange(emptyOf(shape))}>
          Fill in
        </Button>
        <small>Not set</small>
      </div>
    );
  }
  return (
    <>
      {members.map(({ name, required, spec }) => (
        <Field
          key={name}
          {...{ name, required }}
          path={`${path}/${name}`}
          spec={spec()}
          draft={rowOf(name)?.draft}
          onChange={(value) => put(name, value)}
        />
      ))}
      {rows
        .filter((row) => !declared.has(row))
        .map((row) => (
          <div key={row.id} className="named">
            <div className="form-field">
              <div className="field-head">
                <label htmlFor={`${id}-${row.id}`}>Key</label>
              </div>
              <TextBox
                id={`${id}-${row.id}`}
                value={row.key ?? ''}
                onChange={(key) =>
                  set(changed(rows, row, { key: key || undefined, isAdded: true }))
                }
              />
            </div>
            <Field
              name="Value"
              path={`${path}/${row.key ?? ''}`}
              spec={shape.other()}
              draft={row.draft}
              onChange={(value) => set(changed(rows, row, { draft: value }))}
              onRemove={() => set(without(row))}
            />
          </div>
        ))}
      {isOpen && (
        <div className="row">
          <AddButton onAdd={add}>Add a field</AddButton>
          {path && rows.length === 0 && (
            <small>{draft ? 'An empty object is sent' : 'Not set'}</small>
          )}
        </div>
      )}
    </>
  );
}
