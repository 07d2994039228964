import { isJsonObject, type JsonObject, messageOf, ToolyardError } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { type ConvertOptions, convertArguments } from '@toolyard/sdk/schema';
import type { Converted } from './schema/conversion.js';

/** A tool's own schema, the one that the model was shown, and the way back from that. */
type Schemas = Converted & { original: JsonObject };

/** Turns what a model wrote, as an object or JSON text, into the arguments that its tool takes. */
export function readArguments(input: unknown, schemas: Schemas | undefined): JsonObject {
  // Some models encode the whole object twice.
  const given = asObject(parsed(parsed(input)));
  if (!schemas) return given;
  const { original, schema, restore } = schemas;
  const restored = asObject(restore(given));
  const options = convertOptionsFor(input);
  if (convertArguments(restored, original, options) === restored) return restored;
  // What was JSON text is itself in the provider's terms, with renamed keys or nulls for absence.
  return convertArguments(
    asObject(restore(convertArguments(given, schema, options))),
    original,
    options,
  );
}

/** Input that is no longer text has been parsed by a provider's SDK or a framework. */
export function convertOptionsFor(input: unknown): ConvertOptions {
  return { digitsLost: typeof input !== 'string' };
}

function parsed(input: unknown): unknown {
  if (typeof input !== 'string') return input ?? {};
  try {
    return parseJson(input.trim() || '{}') ?? {};
  } catch (error) {
    throw new ToolyardError(
      'INVALID_ARGUMENTS',
      `The arguments are not valid JSON: ${messageOf(error)}.`,
    );
  }
}

function asObject(args: unknown): JsonObject {
  if (isJsonObject(args)) return args;
  throw new ToolyardError('INVALID_ARGUMENTS', 'The arguments must be a JSON object.');
}
