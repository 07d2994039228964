import { Search } from 'lucide-react';
import { type ComponentProps, useId } from 'react';
import { TextBox } from './form/text-box.js';

interface FieldProps extends Omit<ComponentProps<'input'>, 'onChange'> {
  label: string;
  hint?: string;
  value: string;
  onChange(value: string): void;
  /** Makes it a text area of this height. */
  rows?: number;
}

/** A labelled text box. */
export function Field({ label, hint, onChange, rows, ...rest }: FieldProps) {
  const id = useId();
  const { value, placeholder } = rest;
  const shared = { id, spellCheck: false, 'aria-describedby': hint && `${id}-hint` };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {rows ? (
        <textarea
          className="mono"
          {...{ ...shared, rows, value, placeholder }}
          onChange={(event) => onChange(event.target.value)}
        />
      ) : (
        <input
          autoComplete="off"
          {...shared}
          {...rest}
          onChange={(it) => onChange(it.target.value)}
        />
      )}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** The box that filters a view. The `/` key jumps to it. */
export function SearchBox({ label, onChange, ...rest }: Omit<FieldProps, 'hint' | 'rows'>) {
  return (
    <div className="search-box">
      <Search size={15} aria-hidden />
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        {...rest}
      />
      {rest.value === '' && <kbd>/</kbd>}
    </div>
  );
}

/** A search box that keeps line breaks, for a whole task. */
export function TaskBox({ label, ...rest }: Pick<FieldProps, 'label' | 'value' | 'onChange'>) {
  return (
    <div className="search-box">
      <Search size={15} aria-hidden />
      <TextBox aria-label={label} placeholder={label} {...rest} />
      {rest.value === '' && <kbd>/</kbd>}
    </div>
  );
}

interface SegmentsProps<Option> {
  label: string;
  options: readonly Option[];
  value: Option;
  onChange(option: NoInfer<Option>): void;
}

/** One choice among a few. */
export function Segments<Option extends string>(props: SegmentsProps<Option>) {
  return (
    <fieldset className="segments" aria-label={props.label}>
      {props.options.map((option) => (
        <button
          type="button"
          key={option}
          aria-pressed={option === props.value}
          onClick={() => props.onChange(option)}
        >
          {option}
        </button>
      ))}
    </fieldset>
  );
}
