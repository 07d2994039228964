import { isJsonObject, type JsonObject } from '@toolyard/core';
import { timeBounded } from '@toolyard/sdk';

/** Whether a schema names every one of these arguments and finds them valid. Throws if it is broken. */
export async function accepts(schema: JsonObject, args: JsonObject): Promise<boolean> {
  const properties = isJsonObject(schema.properties) ? schema.properties : {};
  // An argument that a tool merely tolerates would be ignored, and the answer be to another question.
  if (!Object.keys(args).every((key) => Object.hasOwn(properties, key))) return false;
  const Validator = /draft-0[467]/.test(String(schema.$schema))
    ? (await import('ajv')).Ajv
    : (await import('ajv/dist/2020.js')).Ajv2020;
  const options = { strict: false, meta: false, validateSchema: false, validateFormats: false };
  const validate = new Validator({ ...options, logger: false }).compile({
    ...schema,
    $async: false,
  });
  return timeBounded<JsonObject, boolean>(schema, validate)(args);
}
