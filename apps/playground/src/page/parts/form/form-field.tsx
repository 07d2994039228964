import { X } from 'lucide-react';
import { useId, useState } from 'react';
import { Button } from '../button.js';
import { type FieldProps, Items, Members } from './collections.js';
import { type Draft, textOf } from './draft.js';
import { bestFit, fits, reshape } from './fit.js';
import { useFocusWithin } from './focus.js';
import { AS_JSON, type Shape } from './shape.js';
import { ValueInput } from './value-input.js';

/** One field: its label, the choice among its shapes, and the input of the chosen one. */
export function FormField(props: FieldProps) {
  const { name, path, spec, required, draft, onChange, onRemove, children } = props;
  const id = useId();
  const { shapes, shape, pick } = useShape(props);
  const { hasFocus, props: focusProps } = useFocusWithin();
  const isWhole = name === undefined;
  const isGroup = shape.kind === 'list' || shape.kind === 'object';
  const label = spec.title ?? name;
  const empty = draft ? undefined : emptyValue(shape);
  const hint = [spec.description, spec.format && `Format: ${spec.format}`].filter(Boolean);
  // Tab goes from input to input. Shift-Tab reaches the buttons of the field that has the focus.
  const ofField = { 'aria-describedby': `${id}-label`, tabIndex: hasFocus ? 0 : -1 };
  // The input stays the same while it is typed into, even when another could show the text too.
  const change = (next: Draft | undefined) => {
    pick(shape);
    onChange(next);
  };
  const unset = () => {
    pick(undefined);
    onChange(undefined);
  };
  const choose = (next = shape) => {
    pick(next);
    onChange(reshape(draft, next));
  };
  const input = {
    path,
    required: required || isWhole || Boolean(onRemove),
    draft,
    onChange: change,
  };

  const menu = shapes.length > 1 && (
    <select
      aria-label="Send as"
      title="Send as"
      {...ofField}
      value={shapes.indexOf(shape)}
      onChange={({ target }) => choose(shapes[target.selectedIndex])}
    >
      {shapes.map((each, index) => (
        <option key={index} value={index}>
          {each.label}
        </option>
      ))}
    </select>
  );
  const description = !isWhole && hint.length > 0 && (
    <small id={`${id}-hint`}>{hint.join('\n')}</small>
  );
  return (
    <div className="form-field" data-path={path} {...focusProps}>
      {isWhole ? (
        menu && <div className="field-head">{menu}</div>
      ) : (
        <div className="field-head">
          <label id={`${id}-label`} htmlFor={isGroup ? undefined : id}>
            {label}
          </label>
          {required && (
            <span className="required" title="Required">
              *
            </span>
          )}
          {!onRemove && plain(label) !== plain(name) && <code>{name}</code>}
          <span className="field-actions">
            {empty && (
              <Button
                tone="quiet"
                title={`Send ${textOf(empty)}`}
                {...ofField}
                onClick={() => change(empty)}
              >
                Send empty
              </Button>
            )}
            {menu}
            {children}
            {(onRemove || (draft && !(required && isGroup))) && (
              <Button
                icon={X}
                tone="quiet"
                label={onRemove ? 'Remove' : 'Unset'}
                {...ofField}
                onClick={onRemove ?? unset}
              />
            )}
          </span>
        </div>
      )}
      {isGroup ? (
        <>
          {description}
          <fieldset className="members" aria-labelledby={isWhole ? undefined : `${id}-label`}>
            {shape.kind === 'list' ? (
              <Items {...input} shape={shape} Field={FormField} />
            ) : (
              <Members {...input} shape={shape} Field={FormField} />
            )}
          </fieldset>
        </>
      ) : (
        <>
          <ValueInput {...{ id, spec, shape, required, draft }} onChange={change} />
          {description}
        </>
      )}
    </div>
  );
}

/** The shape that the user picked, or else the one that fits. What fits none is shown as JSON. */
function useShape({ spec, draft }: FieldProps) {
  const [picked, setPicked] = useState<number>();
  const all = spec.shapes.includes(AS_JSON) ? spec.shapes : [...spec.shapes, AS_JSON];
  const wanted = all[picked ?? -1];
  const isHeld = wanted && fits(wanted, draft);
  const shape = isHeld ? wanted : (all[bestFit(spec.shapes, draft)] ?? AS_JSON);
  const pick = (next: Shape | undefined) => setPicked(next && all.indexOf(next));
  return { shapes: shape === AS_JSON ? all : spec.shapes, shape, pick };
}

/** The empty value of a shape whose input looks the same with it as with none. */
function emptyValue(shape: Shape): Draft | undefined {
  if (shape.kind === 'text') return { kind: 'text', text: '' };
  if (shape.kind === 'list') return { kind: 'list', rows: [] };
  const isMap = shape.kind === 'object' && shape.members.length === 0;
  return isMap ? { kind: 'object', rows: [] } : undefined;
}

/** A title such as "Max Length" says no more than the name `max_length`. */
function plain(text = ''): string {
  return text.toLowerCase().replace(/[\s_-]/g, '');
}
