import { literal } from '@toolyard/core';
import { isSecretName } from '@toolyard/core/secrets';
import { type Input, plainName, type Template, templateOf } from './draft.js';
import type { Field, Variable } from './registry-schema.js';

const PLACEHOLDER = /\{([^{}]+)\}/g;

/** The words of an argument: its value, after its flag if it has one. */
export function argumentOf(field: Field, index: number): Template[] {
  const { type, name = '', valueHint, value, format, isRequired } = field;
  if (type !== 'named') return [templateFor(field, valueHint ?? (name || `argument-${index + 1}`))];
  const flag = literal(name.startsWith('-') ? name : `--${name}`);
  // The schema has no word for a flag that takes no value, and publishers write it in these ways.
  const isSwitch =
    value === undefined && field.default === undefined && !valueHint && !field.isSecret;
  const isBare = !field.description && !format && field.choices.length === 0;
  if (isSwitch && (isBare || (format === 'boolean' && isRequired))) return [[flag]];
  const template = templateFor(field, name);
  return flag.endsWith('=') ? [[flag, ...template]] : [[flag], template];
}

/** Variables or headers by name. */
export function namedValues(fields: readonly Field[]): Map<string, Template> {
  return new Map(
    fields.flatMap((field) => (field.name ? [[field.name, templateFor(field, field.name)]] : [])),
  );
}

/** A remote's address. It is of no use with a part left out. */
export function addressOf(url: string, variables?: Record<string, Variable> | null): Template {
  return templateOf(url, PLACEHOLDER, ([, id = '']) =>
    partFor(id, { choices: [], ...own(variables, id), isRequired: true }),
  );
}

function templateFor(field: Field, id: string): Template {
  const { value, variables, isRequired, isSecret, description } = field;
  if (value === undefined) return partFor(id, field);
  return templateOf(value, PLACEHOLDER, ([, name = '']) => {
    const variable = own(variables, name);
    // Braces without a variable are text, but a secret that is published cannot be meant as it is.
    if (!variable && !(isSecret && /^[\w-]+$/.test(name))) return undefined;
    return partFor(name, {
      choices: [],
      ...variable,
      description: variable?.description ?? description,
      isRequired: variable?.isRequired || isRequired,
      isSecret: variable?.isSecret || isSecret,
    });
  });
}

function partFor(id: string, variable: Partial<Variable>): Template {
  if (variable.value !== undefined) return [literal(variable.value)];
  const input: Input = {
    id: plainName(id, 'value'),
    description: variable.description,
    isRequired: variable.isRequired ?? false,
    isSecret: variable.isSecret ?? isSecretName(id),
    default: variable.default,
    choices: variable.choices,
    format: variable.format,
  };
  return [input];
}

function own(
  variables: Record<string, Variable> | null | undefined,
  name: string,
): Variable | undefined {
  return variables && Object.hasOwn(variables, name) ? variables[name] : undefined;
}
