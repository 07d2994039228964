import type { JsonObject } from '@toolyard/core';

/** What a shape asks of a value beside its type, each in a few words. */
export function limitsOf(shape: JsonObject): string[] {
  const { format, pattern, exclusiveMinimum, exclusiveMaximum, multipleOf } = shape;
  return [
    typeof format === 'string' && format,
    range(shape.minimum, shape.maximum),
    isBound(exclusiveMinimum) && `above ${exclusiveMinimum}`,
    isBound(exclusiveMaximum) && `below ${exclusiveMaximum}`,
    isBound(multipleOf) && `a multiple of ${multipleOf}`,
    range(shape.minLength || undefined, shape.maxLength, 'character'),
    range(shape.minItems || undefined, shape.maxItems, 'item'),
    shape.uniqueItems === true && 'no repeats',
    typeof pattern === 'string' && `matching ${pattern}`,
    shape.deprecated === true && 'deprecated',
  ].filter((limit) => typeof limit === 'string');
}

function range(least: unknown, most: unknown, unit?: string): string | undefined {
  const counted = (count: number) => (unit ? `${count} ${unit}${count === 1 ? '' : 's'}` : count);
  if (!isBound(most)) return isBound(least) ? `at least ${counted(least)}` : undefined;
  if (!isBound(least)) return `at most ${counted(most)}`;
  return least === most ? `exactly ${counted(most)}` : `${least} to ${counted(most)}`;
}

/** zod bounds every integer by the safe range, which tells a reader nothing. */
function isBound(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) !== Number.MAX_SAFE_INTEGER;
}
