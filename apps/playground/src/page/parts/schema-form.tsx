import { Validator } from '@cfworker/json-schema';
// The package's index also imports a test helper that needs Ajv.
import Form from '@rjsf/core/lib/components/Form.js';
import type { IconButtonProps, ValidatorType, WidgetProps } from '@rjsf/utils';
import type { JsonObject } from '@toolyard/core';
import { ArrowDown, ArrowUp, type LucideIcon, Plus, X } from 'lucide-react';
import { Button } from './button.js';

/**
 * The form needs a validator only to choose among a schema's alternatives: the server checks the
 * arguments. This one interprets schemas, so the page's policy can forbid `eval`.
 */
const validator: ValidatorType = {
  validateFormData: () => ({ errors: [], errorSchema: {} }),
  rawValidation: () => ({}),
  isValid(schema, data, { $defs, definitions }) {
    try {
      const whole = JSON.parse(JSON.stringify({ $defs, definitions, allOf: [schema] }));
      return new Validator(whole, '2020-12').validate(JSON.parse(JSON.stringify(data))).valid;
    } catch {
      // No value, or a reference that leads nowhere, fits no alternative.
      return false;
    }
  },
};

function iconButton(icon: LucideIcon, label: string, text?: string) {
  return ({ onClick, disabled }: IconButtonProps) => (
    <Button {...{ icon, label, onClick, disabled }} tone={text ? undefined : 'quiet'}>
      {text}
    </Button>
  );
}

/** A box that grows, so that a string can have line breaks. Shift-Enter types one; Enter submits. */
function TextWidget(props: WidgetProps) {
  const { id, schema, value = '', required, onChange, registry } = props;
  const { BaseInputTemplate } = registry.templates;
  if (schema.type !== 'string' || schema.examples) return <BaseInputTemplate {...props} />;
  return (
    <textarea
      {...{ id, value, required }}
      rows={1}
      onChange={({ target }) => onChange(target.value || undefined)}
      onKeyDown={(event) => {
        const { key, shiftKey, ctrlKey, metaKey, isComposing } = event.nativeEvent;
        if (key !== 'Enter' || shiftKey || ctrlKey || metaKey || isComposing) return;
        event.preventDefault();
        event.currentTarget.form?.requestSubmit();
      }}
    />
  );
}

const widgets = { TextWidget };
const templates = {
  ButtonTemplates: {
    SubmitButton: () => null,
    AddButton: iconButton(Plus, 'Add an item', 'Add'),
    RemoveButton: iconButton(X, 'Remove'),
    MoveUpButton: iconButton(ArrowUp, 'Move up'),
    MoveDownButton: iconButton(ArrowDown, 'Move down'),
  },
  // The library's own renders the server's words as Markdown.
  UnsupportedFieldTemplate: () => <small>This takes a value of any type. Give it as JSON.</small>,
};
const uiSchema = { 'ui:title': '', 'ui:description': '' };
const defaults = { emptyObjectFields: 'skipEmptyDefaults' } as const;

interface SchemaFormProps {
  /** A button anywhere submits the form by naming this as its `form`. */
  id: string;
  schema: JsonObject;
  value: JsonObject;
  /** Lets the browser refuse missing and ill-formed values. */
  checked?: boolean;
  onChange(value: JsonObject): void;
  onSubmit(value: JsonObject): void;
}

/** A form made from a JSON Schema. */
export default function SchemaForm({
  id,
  schema,
  value,
  checked,
  onChange,
  onSubmit,
}: SchemaFormProps) {
  return (
    <Form
      {...{ id, schema, uiSchema, validator, templates, widgets }}
      idPrefix={`${id}-field`}
      formData={value}
      noHtml5Validate={!checked}
      experimental_defaultFormStateBehavior={defaults}
      onChange={({ formData }) => onChange(formData ?? {})}
      onSubmit={({ formData }) => onSubmit(formData ?? {})}
    />
  );
}
