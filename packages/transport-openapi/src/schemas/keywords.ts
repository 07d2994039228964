import type { JsonObject } from '@toolyard/core';
import { copyExactNumber, keepExactNumbers } from '@toolyard/core/json';

type Kind = 'string' | 'number' | 'boolean' | 'list' | 'any' | 'schema' | 'schemas' | 'map';

const of = (kind: Kind, names: string) => names.split(' ').map((name) => [name, kind] as const);

/** The keywords of JSON Schema that are passed on, and what each must hold. All others are dropped. */
export const KEYWORDS: ReadonlyMap<string, Kind> = new Map([
  ...of('string', 'title description format pattern contentMediaType contentEncoding'),
  ...of('number', 'minimum maximum exclusiveMinimum exclusiveMaximum multipleOf'),
  ...of('number', 'minLength maxLength minItems maxItems minContains maxContains'),
  ...of('number', 'minProperties maxProperties'),
  ...of('boolean', 'uniqueItems deprecated'),
  ...of('list', 'enum examples'),
  ...of('any', 'const default dependentRequired'),
  ...of('schema', 'items additionalProperties propertyNames contains not if then else'),
  ...of('schema', 'unevaluatedProperties unevaluatedItems'),
  ...of('schemas', 'allOf anyOf oneOf prefixItems'),
  ...of('map', 'properties patternProperties dependentSchemas'),
]);

/** These describe a value and do not restrict it. */
export const ANNOTATIONS: readonly string[] = [
  'title',
  'description',
  'default',
  'deprecated',
  'examples',
];

const TYPES = new Set<unknown>([
  'string',
  'number',
  'integer',
  'boolean',
  'object',
  'array',
  'null',
]);
const BOUNDS = [
  ['exclusiveMinimum', 'minimum'],
  ['exclusiveMaximum', 'maximum'],
] as const;

/** Adds to a converted schema what OpenAPI 3.0 says in its own way, as JSON Schema 2020-12 says it. */
export function modernize(source: JsonObject, schema: JsonObject): JsonObject {
  const { type } = source;
  if (TYPES.has(type)) schema.type = type;
  else if (type === 'file') Object.assign(schema, { type: 'string', format: 'binary' });
  else if (Array.isArray(type) && type.length > 0) {
    // YAML reads a bare null as no value.
    const types = [...new Set(type.map(String))];
    if (types.every((one) => TYPES.has(one))) schema.type = types;
  }
  for (const [exclusive, inclusive] of BOUNDS) {
    if (source[exclusive] !== true || schema[inclusive] === undefined) continue;
    schema[exclusive] = schema[inclusive];
    copyExactNumber(source, inclusive, schema, exclusive);
    delete schema[inclusive];
  }
  if (source.example !== undefined) schema.examples ??= [source.example];
  // Alternatives often overlap, and are told apart by a discriminator or by the server.
  if (schema.oneOf && !schema.anyOf) {
    schema.anyOf = schema.oneOf;
    delete schema.oneOf;
  }
  return source.nullable === true ? orNull(schema) : schema;
}

/** A schema with the annotations that stand beside the reference to it, or on its parameter. */
export function annotated(schema: JsonObject, beside: JsonObject): JsonObject {
  let copy: JsonObject | undefined;
  for (const keyword of ANNOTATIONS) {
    if (!holds(keyword, beside[keyword])) continue;
    copy ??= copyOf(schema);
    copy[keyword] = beside[keyword];
    if (keyword === 'default') copyExactNumber(beside, keyword, copy);
  }
  return beside.nullable === true ? orNull(copy ?? schema) : (copy ?? schema);
}

/** Whether a keyword that holds no schema has a value of the right kind. */
export function holds(keyword: string, value: unknown): boolean {
  if (value === undefined) return false;
  const kind = KEYWORDS.get(keyword);
  if (kind === 'list') return Array.isArray(value) && value.length > 0;
  return kind === 'any' || typeof value === kind;
}

function copyOf(schema: JsonObject): JsonObject {
  const copy: JsonObject = {};
  for (const keyword in schema) {
    copy[keyword] = schema[keyword];
    if (typeof copy[keyword] === 'number') copyExactNumber(schema, keyword, copy);
  }
  return copy;
}

function orNull(schema: JsonObject): JsonObject {
  const { type, enum: choices, $ref, anyOf, allOf, description } = schema;
  if ($ref || anyOf || allOf || 'const' in schema) {
    const { description: _, ...rest } = schema;
    const either = { anyOf: [keepExactNumbers(schema, rest), { type: 'null' }] };
    return description === undefined ? either : { description, ...either };
  }
  const copy = copyOf(schema);
  if (type !== undefined) copy.type = [...new Set([type, 'null'].flat())];
  if (Array.isArray(choices) && !choices.includes(null)) {
    const more = keepExactNumbers(choices, [...choices]);
    more.push(null);
    copy.enum = more;
  }
  return copy;
}
