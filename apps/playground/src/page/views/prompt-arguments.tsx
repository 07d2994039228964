import type { Prompt } from '@toolyard/core';
import { FormField } from '../parts/form/form-field.js';
import { AS_TEXT } from '../parts/form/shape.js';

interface PromptArgumentsProps {
  declared: Prompt['arguments'];
  /** Exactly what is to be sent. */
  value: Record<string, string>;
  onChange(value: Record<string, string>): void;
}

/** The fields of a prompt, for use inside a form. */
export function PromptArguments({ declared, value, onChange }: PromptArgumentsProps) {
  const texts = new Map(Object.entries(value));
  return declared?.map(({ name, description, required }) => {
    const text = texts.get(name);
    return (
      <FormField
        key={name}
        {...{ name, required }}
        path={`/${name}`}
        spec={{ description, shapes: [AS_TEXT] }}
        draft={text === undefined ? undefined : { kind: 'text', text }}
        onChange={(draft) => {
          const { [name]: _, ...others } = value;
          onChange(draft?.kind === 'text' ? { ...value, [name]: draft.text } : others);
        }}
      />
    );
  });
}
