import { isJsonObject, type JsonObject } from '@toolyard/core';
import { resolveSchemaRef } from '@toolyard/sdk/schema';

/** A server's schema may refer to itself, or multiply with each level of references. */
const MAX_STEPS = 50_000;
const MAX_NESTING = 32;
const MAX_SHAPES = 500;

/** Reads the parts of one JSON Schema for people. It is lenient, and validates nothing. */
export class SchemaReader {
  #steps = 0;

  constructor(private readonly root: JsonObject) {}

  /** True once it has given up, after which it follows no reference or alternative. */
  get exhausted(): boolean {
    return this.#steps > MAX_STEPS;
  }

  /**
   * The forms that a value may take: one plain schema for each alternative, with references
   * followed and `allOf` merged.
   */
  shapes(schema: unknown, trail: readonly unknown[] = []): JsonObject[] {
    if (schema === false) return [];
    this.#steps++;
    if (!isJsonObject(schema)) return [{}];
    if (trail.includes(schema)) return [];
    const { $ref, allOf, anyOf, oneOf, ...own } = schema;
    if (this.exhausted || trail.length > MAX_NESTING) return [own];
    const within = (part: unknown) => this.shapes(part, [...trail, schema]);
    const demands = [
      ...(typeof $ref === 'string' ? [within(resolveSchemaRef($ref, this.root))] : []),
      ...listOf(allOf).map(within),
      ...[anyOf, oneOf].map((branches) => listOf(branches).flatMap(within)),
    ];
    let shapes = [own];
    for (const options of demands.filter(({ length }) => length > 0)) {
      const kept = shapes.slice(0, Math.ceil(MAX_SHAPES / options.length));
      shapes = kept.flatMap((shape) => options.slice(0, MAX_SHAPES).map((o) => merged(shape, o)));
      this.#steps += shapes.length;
    }
    return shapes;
  }
}

/** The JSON types of a shape. Where it names none, its other keywords tell. */
export function typesOf(shape: JsonObject): string[] {
  const named = [shape.type].flat().filter((type) => typeof type === 'string');
  if (named.length > 0) return shape.nullable === true ? [...named, 'null'] : named;
  if (shape.properties) return ['object'];
  if (shape.items || shape.prefixItems) return ['array'];
  const typeOf = (value: unknown) =>
    value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
  return [...new Set(choicesOf(shape).map(typeOf))];
}

/** The only values that a shape allows, if it lists them. */
export function choicesOf(shape: JsonObject): readonly unknown[] {
  return 'const' in shape ? [shape.const] : listOf(shape.enum);
}

/** An object's members in order, with those that are required but not declared. */
export function membersOf(
  shape: JsonObject,
): { name: string; schema: unknown; required: boolean }[] {
  const declared = new Map(Object.entries(isJsonObject(shape.properties) ? shape.properties : {}));
  const required = new Set(listOf(shape.required).filter((name) => typeof name === 'string'));
  return [...new Set([...declared.keys(), ...required])].map((name) => ({
    name,
    schema: declared.get(name) ?? shape.additionalProperties,
    required: required.has(name),
  }));
}

/** The schemas of an array's first items, if it is a tuple, and that of the others. */
export function itemsOf(shape: JsonObject): { first: readonly unknown[]; rest: unknown } {
  return Array.isArray(shape.items)
    ? { first: shape.items, rest: shape.additionalItems }
    : { first: listOf(shape.prefixItems), rest: shape.items };
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

/** What stands nearer to the value wins, except that a choice keeps its own title. */
function merged(outer: JsonObject, inner: JsonObject): JsonObject {
  const shape = { ...inner, ...outer };
  if ('const' in inner) shape.title = inner.title;
  if (Array.isArray(outer.type) && inner.type) shape.type = inner.type;
  if (outer.required && inner.required)
    shape.required = [...new Set([...listOf(outer.required), ...listOf(inner.required)])];
  const [near, far] = [outer.properties, inner.properties];
  if (!isJsonObject(near) || !isJsonObject(far)) return shape;
  const shared = Object.keys(near).filter((name) => Object.hasOwn(far, name));
  const both = shared.map((name) => [name, { allOf: [near[name], far[name]] }]);
  return { ...shape, properties: { ...near, ...far, ...Object.fromEntries(both) } };
}
