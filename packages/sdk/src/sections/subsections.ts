import { parseSection } from '@toolyard/core';
import * as z from 'zod';

/**
 * Splits a section, such as `guards`, into subsections for their owners to parse. Throws
 * `CONFIG_INVALID` if it is no map, or has a key that is not among `keys`.
 */
export function parseSubsections(
  name: string,
  keys: readonly string[],
  raw: unknown,
): Record<string, unknown> {
  const shape = Object.fromEntries(keys.map((key) => [key, z.unknown().optional()]));
  const known = keys.join(', ').replace(/, (?=[^,]*$)/, ' or ');
  return parseSection(name, z.strictObject(shape, `write a map with the keys ${known}`), raw ?? {});
}
