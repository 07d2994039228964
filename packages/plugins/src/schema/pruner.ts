import { isJsonObject, type JsonObject } from '@toolyard/core';
import { resolveSchemaRef } from '@toolyard/sdk/schema';
import { listOf, mapOf } from './subschemas.js';

type Pruner = (value: unknown) => void;

/**
 * Makes a function that deletes the members which no branch of a schema declares. An object whose
 * schema lists no `properties`, or allows others in so many words, is left whole.
 */
export function compilePruner(root: JsonObject): Pruner {
  // Built on first use, because a schema may refer to itself.
  const lazily = (schemas: unknown[]): Pruner => {
    let pruner: Pruner | undefined;
    return (value) => {
      if (typeof value !== 'object' || value === null) return;
      pruner ??= build(schemas);
      pruner(value);
    };
  };

  function build(schemas: unknown[]): Pruner {
    const branches = branchesOf(schemas, root);
    const open = branches.some(isOpen) || !branches.some((branch) => branch.properties);
    const names = branches.flatMap((branch) => [
      ...Object.keys(mapOf(branch.properties)),
      ...listOf(branch.required).map(String),
    ]);
    const members = new Map(
      names.map((name) => [name, lazily(branches.map((one) => mapOf(one.properties)[name]))]),
    );
    const tuple = branches.some((branch) => branch.prefixItems);
    const item = lazily(tuple ? [] : branches.map((branch) => branch.items));
    const other = lazily(branches.map((branch) => branch.additionalProperties));
    return (value) => {
      if (Array.isArray(value)) for (const element of value) item(element);
      else if (isJsonObject(value)) {
        for (const name in value) {
          const member = members.get(name);
          if (member || open) (member ?? other)(value[name]);
          else delete value[name];
        }
      }
    };
  }

  return lazily([root]);
}

function isOpen(schema: JsonObject): boolean {
  const { additionalProperties, unevaluatedProperties, patternProperties, $ref } = schema;
  const unfollowed = typeof $ref === 'string' && !/^#(\/|$)/.test($ref);
  return Boolean(additionalProperties || unevaluatedProperties || patternProperties || unfollowed);
}

/** Every schema that may apply to the same value as these. */
function branchesOf(schemas: unknown[], root: JsonObject): JsonObject[] {
  const found = new Set(schemas.filter(isJsonObject));
  for (const schema of found) {
    const more = [
      resolveSchemaRef(schema.$ref, root),
      schema.then,
      schema.else,
      ...['allOf', 'anyOf', 'oneOf'].flatMap((keyword) => listOf(schema[keyword])),
      ...Object.values(mapOf(schema.dependentSchemas)),
    ];
    for (const branch of more.filter(isJsonObject)) found.add(branch);
  }
  return [...found];
}
