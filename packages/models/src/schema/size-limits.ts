import { isJsonObject, type JsonObject } from '@toolyard/core';
import { listOf } from './conversion.js';
import type { SchemaSize } from './dialects.js';
import { propertiesOf } from './merge.js';

/** The characters of names or choices together. */
export function charsOf(values: readonly unknown[]): number {
  return values.reduce<number>((sum, value) => sum + String(value).length, 0);
}

/** What a schema that was rewritten to a subset counts against the limits. */
export function sizeOf(root: JsonObject): SchemaSize & { nameChars: number } {
  const size = { properties: 0, choices: 0, chars: 0, nameChars: 0 };
  const add = (node: unknown): void => {
    if (!isJsonObject(node)) return;
    const properties = propertiesOf(node);
    const definitions = isJsonObject(node.$defs) ? node.$defs : {};
    const nameChars = charsOf([...Object.keys(properties), ...Object.keys(definitions)]);
    size.properties += Object.keys(properties).length;
    size.choices += listOf(node.enum).length;
    size.nameChars += nameChars;
    size.chars += nameChars + charsOf(listOf(node.enum));
    [Object.values(properties), Object.values(definitions), listOf(node.anyOf), node.items]
      .flat()
      .forEach(add);
  };
  add(root);
  return size;
}

export function isWithin(size: SchemaSize, limits: SchemaSize): boolean {
  return (
    size.properties <= limits.properties &&
    size.choices <= limits.choices &&
    size.chars <= limits.chars
  );
}

/** Shares limits out among the objects and enums of a schema, to each as it comes. */
export class Allowance {
  readonly #left: SchemaSize & { nameChars: number };

  /** `nameChars` are kept for names, since a choice loses less in a description than an object. */
  constructor(limits: SchemaSize, nameChars: number) {
    const kept = Math.min(nameChars, limits.chars);
    this.#left = { ...limits, chars: limits.chars - kept, nameChars: kept };
  }

  takeProperties(keys: readonly string[]): boolean {
    return this.#take('properties', keys.length, 'nameChars', charsOf(keys));
  }

  takeChoices(choices: readonly unknown[]): boolean {
    // Null joins them if the property is optional.
    return this.#take('choices', choices.length + 1, 'chars', charsOf([...choices, null]));
  }

  #take(
    kind: 'properties' | 'choices',
    count: number,
    charKind: 'chars' | 'nameChars',
    chars: number,
  ): boolean {
    if (count > this.#left[kind] || chars > this.#left[charKind]) return false;
    this.#left[kind] -= count;
    this.#left[charKind] -= chars;
    return true;
  }
}
