import { isDeepStrictEqual } from 'node:util';
import { isJsonObject, type JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { choicesOf, fitField } from './fit-field.js';
import type { FittedQuestion, Fitting } from './question.js';

/** For each field of several choices, the value that each of its checkboxes stands for. */
type Checkboxes = Map<string, Map<string, string>>;

/** A form's schema as the client's revision allows it, and the way back for the answer. */
export function fitForm(
  given: unknown,
  { revision, note, unfit }: Fitting,
): { schema: JsonObject; readAnswer: FittedQuestion['readAnswer'] } {
  const form = isJsonObject(given) ? given : {};
  const { $defs, definitions, properties: asked, required: listed, ...rest } = form;
  const fields = isJsonObject(asked) ? asked : {};
  const required: unknown[] = Array.isArray(listed) ? listed : [];
  const properties = new Map<string, JsonObject>();
  const checkboxes: Checkboxes = new Map();
  const isTaken = (name: string) => Object.hasOwn(fields, name) || properties.has(name);

  for (const [name, original] of Object.entries(fields)) {
    const field = fitField(original, form);
    if (!field) {
      if (required.includes(name))
        throw unfit(`its field "${name}" is not text, a number, a boolean or a choice among texts`);
      note('an optional field that no form can show was left out');
      continue;
    }
    if (!isDeepStrictEqual(field, original)) note('a field was rewritten in the form that MCP has');
    if (revision >= '2025-11-25') properties.set(name, field);
    else if (field.type !== 'array') properties.set(name, withEnumNames(field));
    else {
      note(`a field of several choices became checkboxes, for MCP ${revision}`);
      const values = new Map<string, string>();
      checkboxes.set(name, values);
      for (const [value, checkbox] of checkboxesFor(name, field)) {
        let key = `${name}_${values.size + 1}`;
        while (isTaken(key)) key += '_';
        values.set(key, value);
        properties.set(key, checkbox);
      }
    }
  }

  const schema = {
    ...rest,
    type: 'object',
    properties: Object.fromEntries(properties),
    ...(listed !== undefined && {
      required: required.filter((name) => typeof name === 'string' && properties.has(name)),
    }),
  };
  return {
    schema,
    readAnswer:
      checkboxes.size > 0
        ? (answer) => withLists(answer, checkboxes, properties, required)
        : undefined,
  };
}

/** Before 2025-11-25 the titles of choices stood in a list of their own. */
function withEnumNames(field: JsonObject): JsonObject {
  const { oneOf, ...rest } = field;
  const choices = oneOf && choicesOf(field);
  if (!Array.isArray(choices)) return field;
  return {
    ...rest,
    enum: choices.map((choice) => choice.const),
    enumNames: choices.map(({ title }) => title),
  };
}

function checkboxesFor(name: string, field: JsonObject): [string, JsonObject][] {
  const { title = name, description, items } = field;
  const chosen: unknown[] = Array.isArray(field.default) ? field.default : [];
  return ((isJsonObject(items) && choicesOf(items)) || []).map((choice) => [
    choice.const,
    {
      type: 'boolean',
      title: `${title}: ${choice.title}`,
      description,
      default: chosen.includes(choice.const),
    },
  ]);
}

function withLists(
  answer: JsonObject,
  checkboxes: Checkboxes,
  properties: ReadonlyMap<string, JsonObject>,
  required: readonly unknown[],
): JsonObject {
  if (answer.action !== 'accept') return answer;
  const content = new Map(isJsonObject(answer.content) ? Object.entries(answer.content) : []);
  for (const [name, values] of checkboxes) {
    const isTicked = (key: string) => (content.get(key) ?? properties.get(key)?.default) === true;
    const chosen = [...values].filter(([key]) => isTicked(key)).map(([, value]) => value);
    // Left out, a field whose default was unticked would get that default back.
    const hasDefault = [...values.keys()].some((key) => properties.get(key)?.default);
    for (const key of values.keys()) content.delete(key);
    if (chosen.length > 0 || hasDefault || required.includes(name)) content.set(name, chosen);
  }
  return keepExactNumbers(answer, { ...answer, content: Object.fromEntries(content) });
}
