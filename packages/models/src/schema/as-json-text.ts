import type { JsonObject } from '@toolyard/core';
import { parseJson } from '@toolyard/core/json';
import { type Conversion, type Converted, noting, quoted } from './conversion.js';

/** Asks for a value whose shape the provider cannot express as JSON inside a string. */
export function asJsonText(
  node: JsonObject,
  path: string,
  conversion: Conversion,
  what = 'a value of open shape',
): Converted {
  const { description, title: _title, ...shape } = node;
  conversion.lose(path, 'type', `${what} is asked for as JSON text`);
  const note =
    Object.keys(shape).length > 0
      ? `JSON text of a value with the schema ${quoted(shape, conversion)}`
      : 'Any value, as JSON text';
  return { schema: noting({ type: 'string', description }, note), restore: parseIfJson };
}

function parseIfJson(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  try {
    return parseJson(value);
  } catch {
    // Plain text may be what was meant; if not, the check against the original says so.
    return value;
  }
}
