import { type Draft, mistakeIn, textOf } from './draft.js';
import type { ListShape, ObjectShape, Shape, Spec } from './shape.js';
import { TextBox } from './text-box.js';

interface ValueInputProps {
  id: string;
  spec: Spec;
  shape: Exclude<Shape, ListShape | ObjectShape>;
  required?: boolean;
  draft: Draft | undefined;
  onChange(draft: Draft | undefined): void;
}

/** The box or menu of a single value. Clearing it unsets the value. */
export function ValueInput({ id, spec, shape, required, draft, onChange }: ValueInputProps) {
  const shared = { id, required: required && !draft, 'aria-describedby': `${id}-hint` };
  const unset = spec.preset ? `Not set. Default: ${textOf(spec.preset, '')}` : 'Not set';
  if (shape.kind === 'null') return <input {...shared} className="mono" readOnly value="null" />;
  if (shape.kind === 'choice') {
    const { options } = shape;
    const chosen = options.findIndex((option) => textOf(option.draft) === textOf(draft));
    return (
      <select
        {...shared}
        className={draft ? undefined : 'unset'}
        value={chosen < 0 ? '' : chosen}
        onChange={({ target }) => onChange(options[target.selectedIndex - 1]?.draft)}
      >
        <option value="">{unset}</option>
        {options.map(({ label }, index) => (
          <option key={index} value={index}>
            {label}
          </option>
        ))}
      </select>
    );
  }
  const { kind } = shape;
  const typed = draft?.kind === kind && 'text' in draft ? draft : undefined;
  const mistake = typed && mistakeIn(typed);
  return (
    <>
      <TextBox
        {...shared}
        isCode={kind === 'json'}
        aria-invalid={Boolean(mistake)}
        placeholder={draft ? 'An empty string is sent' : unset}
        value={typed?.text ?? textOf(draft)}
        onChange={(text) => onChange(text ? { kind, text } : undefined)}
      />
      {mistake && <small className="mistake">This {mistake}</small>}
    </>
  );
}
