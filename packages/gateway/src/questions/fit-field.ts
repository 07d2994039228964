import { isJsonObject, type JsonObject } from '@toolyard/core';

const FORMATS: readonly unknown[] = ['date', 'date-time', 'email', 'uri'];
const MOST_WRAPPERS = 8;

const isText = (value: unknown): value is string => typeof value === 'string';
const isTexts = (value: unknown): value is string[] => Array.isArray(value) && value.every(isText);

/** The keywords whose type MCP fixes. */
const KEYWORDS: Readonly<Record<string, (value: unknown) => boolean>> = {
  title: isText,
  description: isText,
  format: (value) => FORMATS.includes(value),
  enumNames: isTexts,
  minLength: Number.isInteger,
  maxLength: Number.isInteger,
  minItems: Number.isInteger,
  maxItems: Number.isInteger,
  minimum: Number.isFinite,
  maximum: Number.isFinite,
};

/** For each type that a field can have, the test of its default. */
const DEFAULTS = new Map<unknown, (value: unknown) => boolean>([
  ['string', isText],
  ['number', Number.isFinite],
  ['integer', Number.isFinite],
  ['boolean', (value) => typeof value === 'boolean'],
  ['array', isTexts],
]);

/** One of the values that a user can choose. */
export interface Choice {
  const: string;
  title: string;
}

/**
 * A form's field in the shape of 2025-11-25, from the JSON Schema that libraries make of an optional
 * value or an enum. It is `undefined` if a form has no way to ask for such a value.
 */
export function fitField(given: unknown, form: JsonObject): JsonObject | undefined {
  const field = unwrapped(given, form);
  const choices = choicesOf(field);
  const types = [field.type ?? []].flat().filter((type) => type !== 'null');
  const isFree = types.length === 0 && !(field.anyOf || field.oneOf || field.$ref || field.enum);
  const type = types.find((one) => DEFAULTS.has(one)) ?? ((choices || isFree) && 'string');
  const fitsDefault = DEFAULTS.get(type);
  if (!fitsDefault || (isFree && field.properties)) return undefined;

  const fitted: JsonObject = { ...field, type };
  for (const [keyword, fits] of Object.entries({ ...KEYWORDS, default: fitsDefault }))
    if (!fits(fitted[keyword])) delete fitted[keyword];
  if (type === 'array') {
    const items = unwrapped(field.items, form);
    const among = choicesOf(items);
    if (!among) return undefined;
    const values = among.map((choice) => choice.const);
    fitted.items =
      items.enum && !items.enumNames ? { type: 'string', enum: values } : { anyOf: among };
  } else if (choices) {
    delete fitted.anyOf;
    if (field.enum) fitted.enum = choices.map((choice) => choice.const);
    else if (field.const === undefined) fitted.oneOf = choices;
    else fitted.enum = [field.const];
  }
  return fitted;
}

/** The texts among which a schema lets a user choose, if it is such a schema. */
export function choicesOf(schema: JsonObject): Choice[] | undefined {
  const { enum: values, enumNames, oneOf, anyOf } = schema;
  const names: unknown[] = Array.isArray(enumNames) ? enumNames : [];
  const options = Array.isArray(values)
    ? values.map((value, index) => ({ const: value, title: names[index] }))
    : (oneOf ?? anyOf ?? [schema]);
  if (!Array.isArray(options)) return undefined;
  const choices: Choice[] = [];
  for (const option of options.filter((one) => !isNull(one))) {
    if (!isJsonObject(option) || !isText(option.const)) return undefined;
    choices.push({
      const: option.const,
      title: isText(option.title) ? option.title : option.const,
    });
  }
  return choices;
}

/** A schema with its local reference followed, and with "or null" taken off. */
function unwrapped(given: unknown, form: JsonObject): JsonObject {
  let schema = isJsonObject(given) ? given : {};
  for (let depth = 0; depth < MOST_WRAPPERS; depth++) {
    const keyword = ['$ref', 'allOf', 'anyOf', 'oneOf'].find((name) => schema[name] != null);
    if (!keyword) break;
    const { [keyword]: wrapped, ...outer } = schema;
    const [inner, ...others] = isText(wrapped)
      ? [definitionIn(form, wrapped)]
      : [wrapped].flat().filter((one) => !isNull(one));
    const isChoice = keyword !== '$ref' && isJsonObject(inner) && inner.title && inner.const;
    if (!isJsonObject(inner) || others.length > 0 || isChoice) break;
    schema = { ...inner, ...outer };
  }
  return Object.fromEntries(Object.entries(schema).filter(([, value]) => value !== null));
}

function definitionIn(form: JsonObject, reference: string): unknown {
  const [, section = '', name = ''] = /^#\/(\$defs|definitions)\/(.+)$/.exec(reference) ?? [];
  const definitions = form[section];
  return isJsonObject(definitions) ? definitions[name] : undefined;
}

function isNull(schema: unknown): boolean {
  return isJsonObject(schema) && (schema.type === 'null' || schema.const === null);
}
