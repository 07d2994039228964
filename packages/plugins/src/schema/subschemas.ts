import { isJsonObject, type JsonObject } from '@toolyard/core';

/** The schema that a local `$ref` such as `#/$defs/item` points to. */
export function referenced(schema: JsonObject, root: JsonObject): unknown {
  const { $ref } = schema;
  if (typeof $ref !== 'string' || !/^#(\/|$)/.test($ref)) return undefined;
  return decodeURIComponent($ref)
    .split('/')
    .slice(1)
    .map((step) => step.replaceAll('~1', '/').replaceAll('~0', '~'))
    .reduce<unknown>(
      (node, step) => (node instanceof Object ? Reflect.get(node, step) : node),
      root,
    );
}

export const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

export const mapOf = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});
