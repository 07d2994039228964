import { isJsonObject, type JsonObject } from '@toolyard/core';
import { asJsonText } from './as-json-text.js';
import {
  type Conversion,
  type Converted,
  listOf,
  noting,
  told,
  unchanged,
  withNotes,
} from './conversion.js';
import { convertEnum } from './convert-enum.js';
import { convertObject } from './convert-object.js';
import type { Dialect } from './dialects.js';
import { PROSE, propertiesOf } from './merge.js';
import { restoreByShape } from './restore-by-shape.js';
import { restoreItems } from './restore-digits.js';
import { splitAlternatives } from './split-alternatives.js';

const STRUCTURE = new Set([
  'type',
  'enum',
  'properties',
  'required',
  'additionalProperties',
  'items',
]);
/** What constrains no value: examples, and the keywords that servers make up. */
const ANNOTATION = /^(default$|examples?$|x-|_)/;
const MAX_ANNOTATION = 200;

/** One level of a schema for a provider that takes only a subset of JSON Schema. */
export function convertSubset(node: JsonObject, path: string, conversion: Conversion): Converted {
  const { shared, alternatives, nullable } = splitAlternatives(node, path, conversion);
  const { openApi } = conversion.dialect;
  const [only] = alternatives;
  if (only && !only.nested && alternatives.length === 1 && (openApi || !nullable)) {
    const { schema, restore } = convertTyped({ ...only.schema, ...shared }, path, conversion);
    return { schema: nullable ? { ...schema, nullable } : schema, restore };
  }
  const branches = alternatives.map(({ schema, path: at }) => conversion.convert(schema, at));
  const restore = restoreByShape(branches);
  const prose = keepKeywords(shared, path, conversion);
  const schemas = branches.flatMap(({ schema }) =>
    Object.keys(schema).join() === 'anyOf' ? listOf(schema.anyOf) : schema,
  );
  if (!openApi) {
    return {
      schema: { ...prose, anyOf: nullable ? [...schemas, { type: 'null' }] : schemas },
      restore,
    };
  }
  // Gemini takes nothing beside anyOf, so each alternative carries what they share.
  const whole = mergeEnums(schemas.filter(isJsonObject)).map((schema) =>
    decorate(schema, prose, nullable),
  );
  const [first = { type: 'string', ...prose, nullable }] = whole;
  return { schema: whole.length > 1 ? { anyOf: whole } : first, restore };
}

function decorate(schema: JsonObject, prose: JsonObject, nullable: boolean): JsonObject {
  if (Array.isArray(schema.anyOf)) {
    return { anyOf: schema.anyOf.map((branch) => decorate(branch, prose, nullable)) };
  }
  const joined = { ...schema, ...prose, ...(nullable && { nullable }) };
  return prose.description && schema.description
    ? noting(joined, String(schema.description))
    : joined;
}

/** Joins alternatives that are nothing but a choice of strings. */
function mergeEnums(schemas: JsonObject[]): JsonObject[] {
  const isBare = (schema: JsonObject) => Object.keys(schema).length === 2 && 'enum' in schema;
  const choices = schemas.filter(isBare).flatMap((schema) => listOf(schema.enum));
  const others = schemas.filter((schema) => !isBare(schema));
  return choices.length > 0 ? [{ type: 'string', enum: [...new Set(choices)] }, ...others] : others;
}

function convertTyped(node: JsonObject, path: string, conversion: Conversion): Converted {
  const { type } = node;
  const described = Object.keys(propertiesOf(node)).length > 0 || path === '';
  if (type === undefined || (type === 'object' && !described && !node.enum)) {
    return asJsonText(node, path, conversion);
  }
  const keys = new Set([...Object.keys(propertiesOf(node)), ...listOf(node.required).map(String)]);
  // The root cannot be text, so it is left to the caller to notice that it is too large.
  if (type === 'object' && conversion.allowance?.takeProperties([...keys]) === false && path !== '')
    return asJsonText(node, path, conversion, "an object beyond the provider's limits");
  const schema = { type, ...keepKeywords(node, path, conversion) };
  if (Array.isArray(node.enum)) return convertEnum(schema, node.enum, path, conversion);
  if (type === 'object') {
    const object = convertObject(node, path, conversion);
    return { schema: { ...schema, ...object.schema }, restore: object.restore };
  }
  if (type !== 'array') return { schema, restore: unchanged };
  const tuple = listOf(node.prefixItems);
  const rest = isJsonObject(node.items) && Object.keys(node.items).length > 0 ? [node.items] : [];
  const items = conversion.convert(
    tuple.length > 0 ? { anyOf: [...tuple, ...rest] } : node.items,
    `${path}/items`,
  );
  return {
    schema: { ...schema, items: items.schema },
    restore: (value) => restoreItems(value, () => items),
  };
}

/** The keywords that the provider takes. Each other one is reported, and told in the description. */
function keepKeywords(node: JsonObject, path: string, conversion: Conversion): JsonObject {
  const kept: JsonObject = {};
  const notes: string[] = [];
  for (const [keyword, value] of Object.entries(node)) {
    if (STRUCTURE.has(keyword)) continue;
    if (isTaken(keyword, node, conversion.dialect)) kept[keyword] = value;
    else if (isWorthTelling(keyword, value)) notes.push(told(keyword, value, path, conversion));
    else conversion.lose(path, keyword, 'not taken');
  }
  return withNotes(kept, notes);
}

function isTaken(keyword: string, node: JsonObject, { subset, strict }: Dialect): boolean {
  // OpenAI refuses a choice that breaks a constraint beside it.
  if (!subset || (strict && node.enum && !PROSE.has(keyword))) return false;
  if (keyword !== 'format') return subset.keywords.has(keyword);
  return node.type === 'string' && subset.formats.has(String(node.format));
}

function isWorthTelling(keyword: string, value: unknown): boolean {
  if (value == null) return false;
  return !ANNOTATION.test(keyword) || JSON.stringify(value).length <= MAX_ANNOTATION;
}
