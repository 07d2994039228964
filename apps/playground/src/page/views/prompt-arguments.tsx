import type { Prompt } from '@toolyard/core';
import { Field } from '../parts/fields.js';

interface PromptArgumentsProps {
  declared: Prompt['arguments'];
  /** Exactly what is to be sent. */
  value: Record<string, string>;
  onChange(value: Record<string, string>): void;
}

/** The fields of a prompt, for use inside a form. */
export function PromptArguments({ declared, value, onChange }: PromptArgumentsProps) {
  return declared?.map(({ name, description, required }) => (
    <Field
      key={name}
      label={name}
      hint={description}
      required={required}
      value={value[name] ?? ''}
      onChange={(text) => {
        const { [name]: _, ...others } = value;
        onChange(text ? { ...value, [name]: text } : others);
      }}
    />
  ));
}
