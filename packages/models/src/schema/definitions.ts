import type { JsonObject } from '@toolyard/core';
import { type Conversion, type Converted, told, unchanged, withNotes } from './conversion.js';
import { resolveReference } from './modernize.js';

/** The `$defs` of a rewritten schema, for what is recursive or used more than once. */
export class Definitions {
  readonly #byReference = new Map<string, { name: string; converted?: Converted }>();

  /** A reference to the rewritten target of `reference`, with the keywords that stood beside it. */
  refer(reference: string, beside: JsonObject, path: string, conversion: Conversion): Converted {
    const known = this.#byReference.get(reference);
    const definition = known ?? { name: this.#freeName(reference) };
    if (!known) {
      this.#byReference.set(reference, definition);
      definition.converted = conversion.convert(resolveReference(conversion.root, reference), path);
    }
    const notes = Object.entries(beside)
      .filter(([keyword]) => keyword !== 'description')
      .map(([keyword, value]) =>
        told(keyword, value, path, conversion, 'it is beside a reference'),
      );
    const { description } = withNotes(beside, notes);
    const schema = { $ref: `#/$defs/${definition.name}` };
    return {
      schema: description ? { description, anyOf: [schema] } : schema,
      restore: (value) => (definition.converted?.restore ?? unchanged)(value),
      target: () => definition.converted?.schema,
    };
  }

  /** `{ $defs }`, or nothing if there are none. */
  asKeyword(): JsonObject {
    const entries = [...this.#byReference.values()].map(({ name, converted }) => [
      name,
      converted?.schema,
    ]);
    return entries.length > 0 ? { $defs: Object.fromEntries(entries) } : {};
  }

  #freeName(reference: string): string {
    const taken = new Set([...this.#byReference.values()].map(({ name }) => name));
    let name = reference.split('/').at(-1)?.replace(/\W/g, '').slice(0, 64) || 'root';
    while (taken.has(name)) name += '_';
    return name;
  }
}
