import type { JsonObject } from '@toolyard/core';
import { asJsonText } from './as-json-text.js';
import { type Conversion, type Converted, noting, quoted, told, unchanged } from './conversion.js';
import { charsOf } from './size-limits.js';

/** Adds choices to a schema of one type, for a provider that takes only a subset of JSON Schema. */
export function convertEnum(
  schema: JsonObject,
  values: unknown[],
  path: string,
  conversion: Conversion,
): Converted {
  const taken = conversion.dialect.openApi
    ? ['string']
    : ['string', 'number', 'integer', 'boolean'];
  if (taken.includes(String(schema.type))) return withChoices(schema, values, path, conversion);
  const byText = new Map<unknown, unknown>(values.map((value) => [JSON.stringify(value), value]));
  const choices = [...byText.keys()];
  const { title, description } = schema;
  if (faultOf(choices, conversion))
    return asJsonText({ description, enum: values }, path, conversion, 'one of several values');
  conversion.lose(path, 'enum', 'the choices are shown as strings');
  return {
    schema: {
      type: 'string',
      ...(title ? { title } : {}),
      ...(description ? { description } : {}),
      enum: choices,
    },
    restore: (value) => byText.get(value) ?? value,
  };
}

/** A choice that the provider refuses is shown under another name, and turned back. */
function withChoices(
  schema: JsonObject,
  values: unknown[],
  path: string,
  conversion: Conversion,
): Converted {
  const choices = [...new Set(values)];
  const originals = new Map(choices.map((choice) => [standIn(choice, conversion), choice]));
  const shown = [...originals.keys()];
  const fault =
    shown.length < choices.length ? 'the provider refuses a choice' : faultOf(shown, conversion);
  if (fault) {
    const note = told('enum', choices, path, conversion, fault);
    return { schema: noting(schema, note), restore: unchanged };
  }
  const notes = [...originals]
    .filter(([name, choice]) => name !== choice)
    .map(([name, choice]) => `"${name}" stands for ${quoted(choice, conversion)}`);
  if (notes.length === 0) return { schema: { ...schema, enum: shown }, restore: unchanged };
  for (const note of notes) conversion.lose(path, 'enum', note);
  return {
    schema: noting({ ...schema, enum: shown }, notes.join(', ')),
    restore: (value) => originals.get(value) ?? value,
  };
}

function standIn(choice: unknown, { dialect }: Conversion): unknown {
  const odd = dialect.subset?.oddChoice;
  if (typeof choice !== 'string' || !odd) return choice;
  return choice.replace(odd, (found) => encodeURIComponent(found) || '(empty)');
}

/** Why the provider would refuse these choices. If it would not, they count against its limits. */
function faultOf(choices: readonly unknown[], conversion: Conversion): string | undefined {
  const { dialect, allowance } = conversion;
  if (choices.some((choice) => standIn(choice, conversion) !== choice))
    return 'the provider refuses a choice';
  const longEnum = dialect.subset?.longEnum;
  // Null may yet join them.
  const isLong =
    longEnum && choices.length >= longEnum.choices && charsOf([...choices, null]) > longEnum.chars;
  return isLong || allowance?.takeChoices(choices) === false
    ? 'there are more choices than the provider takes'
    : undefined;
}
