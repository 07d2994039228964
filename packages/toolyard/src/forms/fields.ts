import { isJsonObject, type JsonObject } from '@toolyard/core';
import { compileSchema, type SchemaCheck } from '@toolyard/sdk/schema';
import { assignTyped } from '../cli/typed-arguments.js';
import { limitsOf } from '../describe/limits.js';
import { choicesOf, listOf, membersOf, SchemaReader, typesOf } from '../describe/schema-reader.js';

/** What stands for an empty text or list, since an empty line keeps the default. */
export const EMPTY = '""';

interface Choice {
  value: unknown;
  title: string;
}

/** One field of a server's form. */
export interface Field {
  name: string;
  title: string;
  description: string;
  required: boolean;
  type: string;
  limits: string[];
  /** Of the field, or of its items if it is a list. */
  choices: Choice[];
  /** False if a choice is itself a number, which its position could be taken for. */
  numbered: boolean;
  shape: JsonObject;
}

/** An answer is held in an object, because that is where a number keeps its digits. */
export type Answer = { answer?: unknown };

export function fieldsOf(form: JsonObject): Field[] {
  const reader = new SchemaReader(form);
  return membersOf(reader.shapes(form)[0] ?? {}).map(({ name, schema, required }) => {
    const shapes = reader.shapes(schema).filter((shape) => typesOf(shape).join() !== 'null');
    const [first = {}] = shapes;
    const type = typesOf(first).find((one) => one !== 'null') ?? 'string';
    const choices = (type === 'array' ? reader.shapes(first.items) : shapes).flatMap(titled);
    const own = isJsonObject(schema) ? schema : {};
    return {
      name,
      title: typeof own.title === 'string' && own.title ? own.title : name,
      description: typeof first.description === 'string' ? first.description : '',
      required,
      type,
      limits: limitsOf(first),
      choices,
      numbered: !choices.some(
        ({ value, title }) => /^\d+$/.test(title) || /^\d+$/.test(`${value}`),
      ),
      shape: shapes.length > 1 ? own : first,
    };
  });
}

function titled(shape: JsonObject): Choice[] {
  const titles = 'const' in shape ? [shape.title] : listOf(shape.enumNames);
  return choicesOf(shape)
    .map((value, index) => ({ value, title: String(titles[index] ?? value) }))
    .filter(({ value }) => value !== null);
}

/** The value that a typed line stands for, or what is wrong with the line. */
export function readAnswer(field: Field, line: string): Answer | string {
  const { type, choices } = field;
  const text = line.trim();
  if (text === EMPTY && type === 'array') return { answer: [] };
  if (choices.length > 0) {
    const whole = choose(field, text);
    const picks =
      whole || type !== 'array'
        ? [whole]
        : text.split(',').flatMap((part) => chooseAll(field, part));
    if (picks.includes(undefined)) return 'That is not one of the choices.';
    const values = [...new Set(picks.map((pick) => pick?.value))];
    return { answer: type === 'array' ? values : values[0] };
  }
  if (type === 'string') return { answer: text === EMPTY ? '' : line };
  if (type === 'boolean')
    return /^(y|yes|true|n|no|false)$/i.test(text)
      ? { answer: /^[ty]/i.test(text) }
      : 'Answer yes or no.';
  const holder: Answer = {};
  const isList = type === 'array' && !text.startsWith('[');
  const texts = isList ? text.split(',').map((part) => part.trim()) : [text];
  assignTyped(holder, 'answer', texts, { ...field.shape, type }, {});
  return holder;
}

function choose({ choices, numbered }: Field, text: string): Choice | undefined {
  if (numbered && /^\d+$/.test(text)) return choices[Number(text) - 1];
  const spells = (word: unknown) => String(word).toLowerCase() === text.toLowerCase();
  return (
    choices.find(({ title }) => title === text) ??
    choices.find(({ value }) => String(value) === text) ??
    choices.find(({ value, title }) => spells(title) || spells(value))
  );
}

function chooseAll(field: Field, part: string): (Choice | undefined)[] {
  const whole = choose(field, part.trim());
  return whole ? [whole] : (part.match(/\S+/g) ?? []).map((word) => choose(field, word));
}

/** Checks answers as strictly as the server's SDK will, or by type if its schema is faulty. */
export function checkOf({ shape, type }: Field, form: JsonObject): Promise<SchemaCheck> {
  const { $defs = {}, definitions = {} } = form;
  const schema = { type: 'object', properties: { answer: shape }, $defs, definitions };
  return compileSchema(schema, { strict: true })
    .catch(() => compileSchema(schema))
    .catch(() => compileSchema({ type: 'object', properties: { answer: { type } } }))
    .catch(() => compileSchema({}));
}
