import type { JsonObject } from '@toolyard/core';
import { limitsOf } from './limits.js';
import { choicesOf, itemsOf, membersOf, SchemaReader, typesOf } from './schema-reader.js';

const MAX_PARAMETERS = 1000;
const MAX_DEPTH = 8;

/** One member of a tool's arguments or output. */
export interface Parameter {
  name: string;
  /** Such as `string`, `integer[]` or `string | null`. */
  type: string;
  required: boolean;
  description?: string;
  default?: unknown;
  /** The values that it, or each of its items, may have. */
  choices?: unknown[];
  limits?: string[];
  /** The members of the object, or of each object in the array: one list for each alternative. */
  forms?: Parameter[][];
  /** Why members are left out: they are those of an object around it, or there are too many. */
  omitted?: 'recursive' | 'too large';
}

/** The members of an object's schema: one list for each alternative that it allows. */
export function parametersOf(schema: JsonObject): Parameter[][] {
  const reader = new SchemaReader(schema);
  let count = 0;

  function formsOf(shapes: JsonObject[], around: readonly unknown[]): Parameter[][] {
    const forms = shapes.map((shape) => {
      const members = membersOf(shape).filter((member) => member.schema !== false);
      // The outermost members are never left out: they are what the user has to type.
      if (around.length > 0 && count > MAX_PARAMETERS) return [];
      return members.map((member) => parameter(member, [...around, member.schema]));
    });
    const distinct = new Map(forms.map((form) => [JSON.stringify(form), form]));
    return [...distinct.values()].filter((form) => form.length > 0);
  }

  function parameter(
    { name, schema, required }: ReturnType<typeof membersOf>[number],
    around: readonly unknown[],
  ): Parameter {
    count++;
    const shapes = reader.shapes(schema);
    const all = withItems(shapes, 0);
    const text = (key: string) => all.map((shape) => shape[key]).find(isText);
    const description = text('description');
    const defaulted = shapes.find((shape) => 'default' in shape);
    const choices = [...new Set(all.flatMap(choicesOf))];
    const limits = [...new Set(all.flatMap(limitsOf))];
    return {
      name,
      type: typeName(shapes, 0),
      required,
      ...(description && { description }),
      ...(defaulted && { default: defaulted.default }),
      ...(choices.length > 0 && { choices }),
      ...(limits.length > 0 && { limits }),
      ...nested(all, around),
    };
  }

  function nested(shapes: JsonObject[], around: readonly unknown[]): Partial<Parameter> {
    const objects = shapes.filter((shape) => membersOf(shape).length > 0);
    const isUnread = reader.exhausted && shapes.some((shape) => typesOf(shape).length === 0);
    if (objects.length === 0) return isUnread ? { omitted: 'too large' } : {};
    const isAround = (shape: JsonObject) =>
      membersOf(shape).some(({ schema }) => typeof schema === 'object' && around.includes(schema));
    const fresh = objects.filter((shape) => !isAround(shape));
    if (fresh.length === 0) return { omitted: 'recursive' };
    if (count > MAX_PARAMETERS || around.length >= MAX_DEPTH) return { omitted: 'too large' };
    return { forms: formsOf(fresh, around) };
  }

  /** The shapes, and those of their items at any depth. */
  function withItems(shapes: JsonObject[], depth: number): JsonObject[] {
    const items = shapes.flatMap((shape) => {
      const { rest } = itemsOf(shape);
      return rest && depth < 3 ? withItems(reader.shapes(rest), depth + 1) : [];
    });
    return [...shapes, ...items];
  }

  function typeName(shapes: JsonObject[], depth: number): string {
    const names = shapes.flatMap((shape) => {
      const types = typesOf(shape);
      if (types.length === 0) return 'any';
      return types.map((type) => (type === 'array' && depth < 3 ? arrayName(shape, depth) : type));
    });
    return [...new Set(names)].join(' | ') || 'any';
  }

  function arrayName(shape: JsonObject, depth: number): string {
    const { first, rest } = itemsOf(shape);
    const nameOf = (item: unknown) => typeName(reader.shapes(item), depth + 1);
    if (first.length > 0) return `[${first.map(nameOf).join(', ')}]`;
    const item = nameOf(rest);
    if (item === 'any') return 'array';
    return item.includes(' | ') ? `(${item})[]` : `${item}[]`;
  }

  const roots = reader.shapes(schema);
  // Each alternative repeats the members that all of them share.
  const most = Math.ceil(MAX_PARAMETERS / (membersOf(roots[0] ?? {}).length || 1));
  return formsOf(roots.slice(0, most), []);
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value.trim() !== '';
}
