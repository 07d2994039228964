import { isJsonObject, type JsonObject } from '@toolyard/core';
import { propertiesOf } from './merge.js';

const FLAT = new Set(['type', 'title', 'description', 'enum', 'const']);

/** Only the top-level parameters of a schema, each without what it holds or refers to. */
export function outlineOf(root: JsonObject): JsonObject {
  const properties = Object.entries(propertiesOf(root)).map(([key, schema]) => {
    const keywords = Object.entries(isJsonObject(schema) ? schema : {});
    return [key, Object.fromEntries(keywords.filter(([keyword]) => FLAT.has(keyword)))];
  });
  return { type: 'object', properties: Object.fromEntries(properties), required: root.required };
}
