import { isJsonObject, type JsonObject } from '@toolyard/core';
import { type Conversion, type Converted, listOf } from './conversion.js';
import { convertObject } from './convert-object.js';
import { restoreByShape } from './restore-by-shape.js';
import { restoreItems } from './restore-digits.js';

const ONE_SCHEMA = [
  'not',
  'if',
  'then',
  'else',
  'contains',
  'contentSchema',
  'propertyNames',
  'unevaluatedProperties',
  'unevaluatedItems',
];
const MAP_OF_SCHEMAS = ['patternProperties', 'dependentSchemas', 'dependencies'];

/** One level of a schema for a provider that takes all of JSON Schema, but for a few gaps. */
export function convertFull(node: JsonObject, path: string, conversion: Conversion): Converted {
  const schema = { ...node };
  const restorers: Converted['restore'][] = [];
  const child = (value: unknown, at: string) => conversion.convert(value, `${path}/${at}`);
  const children = (keyword: string) => {
    const converted = listOf(node[keyword]).map((value, index) =>
      child(value, `${keyword}/${index}`),
    );
    if (converted.length > 0) schema[keyword] = converted.map((part) => part.schema);
    return converted;
  };
  const types = [node.type].flat();

  for (const keyword of ONE_SCHEMA) {
    if (isJsonObject(node[keyword])) schema[keyword] = child(node[keyword], keyword).schema;
  }
  for (const keyword of MAP_OF_SCHEMAS) {
    const map = node[keyword];
    if (!isJsonObject(map)) continue;
    schema[keyword] = Object.fromEntries(
      Object.entries(map).map(([key, value]) => [
        key,
        isJsonObject(value) ? child(value, `${keyword}/${key}`).schema : value,
      ]),
    );
  }
  restorers.push(restoreByShape([...children('anyOf'), ...children('oneOf')]));
  if (types.includes('object') || node.properties || node.required || node.additionalProperties) {
    const object = convertObject(node, path, conversion);
    Object.assign(schema, object.schema);
    restorers.push(object.restore);
  }
  if (types.includes('array') || 'items' in node || node.prefixItems) {
    const first = children('prefixItems');
    const rest = child(node.items, 'items');
    schema.items = rest.schema;
    restorers.push((value) => restoreItems(value, (index) => first[index] ?? rest));
  }
  return { schema, restore: (value) => restorers.reduce((next, restore) => restore(next), value) };
}
