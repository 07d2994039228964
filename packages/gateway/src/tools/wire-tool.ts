import { isJsonObject, type JsonObject, type ListedTool, ToolyardError } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { compileSchema, type SchemaCheck } from '@toolyard/policy';

/** One tool as clients are shown it. Stock clients refuse a whole list over one odd member. */
export interface WireTool {
  modern: JsonObject;
  legacy: JsonObject;
  /** Checks `structuredContent`, if clients are shown an output schema. */
  check: SchemaCheck | undefined;
}

export async function wireTool(listed: ListedTool): Promise<WireTool> {
  // `execution` offers tasks, which do not pass through.
  const { extension, originalName, execution, outputSchema, annotations, icons, ...rest } = listed;
  const check = outputSchema && (await compileSchema(outputSchema).catch(unlessBadSchema));
  const plain = {
    ...rest,
    inputSchema: withObjectProperties(listed.inputSchema),
    ...(annotations && { annotations: wellTyped(annotations) }),
    ...(Array.isArray(icons) && {
      icons: icons.filter((icon) => isJsonObject(icon) && typeof icon.src === 'string'),
    }),
  };
  const modern =
    outputSchema && check ? { ...plain, outputSchema: withObjectProperties(outputSchema) } : plain;
  // Before 2026-07-28 only an object could be described.
  return { modern, legacy: outputSchema?.type === 'object' ? modern : plain, check };
}

/** A schema that will not compile is left out. A validator that would not load is no verdict on it. */
function unlessBadSchema(error: unknown): undefined {
  if (error instanceof ToolyardError && error.code === 'UNAVAILABLE') throw error;
}

/** `true` and `false` are schemas too, but not to a client. */
function withObjectProperties(schema: JsonObject): JsonObject {
  const { properties } = schema;
  if (!isJsonObject(properties) || Object.values(properties).every(isJsonObject)) return schema;
  const entries = Object.entries(properties).map(([name, value]) => {
    if (isJsonObject(value)) return [name, value];
    return [name, value === false ? { not: {} } : {}];
  });
  return keepExactNumbers(schema, { ...schema, properties: Object.fromEntries(entries) });
}

function wellTyped(annotations: JsonObject): JsonObject {
  const kept = Object.entries(annotations).filter(([name, value]) => {
    if (name === 'title') return typeof value === 'string';
    return (
      !/^(readOnly|destructive|idempotent|openWorld)Hint$/.test(name) || typeof value === 'boolean'
    );
  });
  return keepExactNumbers(annotations, Object.fromEntries(kept));
}
