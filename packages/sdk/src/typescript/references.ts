import { isJsonObject, type JsonObject } from '@toolyard/core';
import { resolveSchemaRef } from '../schema/json-pointer.js';

/** No schema that a manager lists is nested deeper. */
const MAX_POINTER_STEPS = 200;

/** A schema, with the one against which its references are resolved. */
export interface Located {
  schema: unknown;
  base: JsonObject;
}

/** A schema with an `$id` of its own is what `#` means inside it. */
export function baseOf({ schema, base }: Located): JsonObject {
  return isJsonObject(schema) && typeof schema.$id === 'string' && /^[^#]/.test(schema.$id)
    ? schema
    : base;
}

/** Where a reference leads, if it is a JSON pointer to something that is there. */
export function follow(
  reference: unknown,
  from: JsonObject,
): (Located & { name: string }) | undefined {
  if (typeof reference !== 'string' || !isWellEncoded(reference)) return undefined;
  const steps = reference.split('/');
  const schema = resolveSchemaRef(reference, from);
  if (schema === undefined || steps.length > MAX_POINTER_STEPS) return undefined;
  const passed = steps.map((_, index) =>
    resolveSchemaRef(steps.slice(0, index + 1).join('/'), from),
  );
  const base = passed.reduce<JsonObject>(
    (outer, one) => baseOf({ schema: one, base: outer }),
    from,
  );
  return { schema, base, name: decodeURIComponent(steps.at(-1) ?? '') };
}

function isWellEncoded(reference: string): boolean {
  try {
    decodeURIComponent(reference);
    return true;
  } catch {
    return false;
  }
}
