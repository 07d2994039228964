import { isJsonObject } from '@toolyard/core';

/** The places of two equal items, in linear time. Of several pairs it is the last, as Ajv names it. */
export function findDuplicate(items: readonly unknown[]): [number, number] | undefined {
  // Two tables, because a string may spell an object.
  const [scalars, composites] = [new Map<unknown, number>(), new Map<unknown, number>()];
  let found: [number, number] | undefined;
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    const seen = isComposite(item) ? composites : scalars;
    const key = isComposite(item) ? textOf(item) : item;
    const earlier = seen.get(key);
    if (earlier !== undefined) found = [earlier, index];
    seen.set(key, index);
  }
  return found;
}

/** Tells whether a value equals one of the choices, however many they are. */
export function amongChoices(choices: readonly unknown[]): (value: unknown) => boolean {
  const scalars = new Set(choices.filter((choice) => !isComposite(choice)));
  const composites = new Set(choices.filter(isComposite).map(textOf));
  return (value) =>
    isComposite(value) ? composites.size > 0 && composites.has(textOf(value)) : scalars.has(value);
}

function isComposite(value: unknown): boolean {
  return typeof value === 'object' && value !== null;
}

/** The same text for equal values, whatever the order of their members. */
function textOf(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(textOf).join()}]`;
  if (typeof value === 'string' || value instanceof Date) return JSON.stringify(value);
  if (!isJsonObject(value)) return String(value);
  let text = '{';
  for (const key of Object.keys(value).sort()) text += `${key.length}:${key}${textOf(value[key])},`;
  return `${text}}`;
}
