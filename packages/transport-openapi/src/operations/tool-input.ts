import type { JsonObject } from '@toolyard/core';
import { type Schemas, Usage } from '../schemas/schemas.js';

/** Collects the arguments of one tool. */
export class ToolInput {
  readonly usage = new Usage();
  readonly #properties = new Map<string, JsonObject>();
  readonly #required: string[] = [];
  /** The schema of arguments that are not named. */
  others: unknown = false;

  constructor(private readonly schemas: Schemas) {}

  convert(schema: unknown): JsonObject {
    return this.schemas.open(schema, this.usage);
  }

  has(name: string): boolean {
    return this.#properties.has(name);
  }

  /** Adds an argument and gives its name, which begins with `place` if the plain one is taken. */
  add(name: string, place: string, schema: JsonObject, isRequired: boolean): string {
    let free = name;
    while (this.has(free)) free = `${place}_${free}`;
    this.#properties.set(free, schema);
    if (isRequired) this.#required.push(free);
    return free;
  }

  toSchema(): JsonObject {
    const schema: JsonObject = { type: 'object', properties: Object.fromEntries(this.#properties) };
    if (this.#required.length > 0) schema.required = this.#required;
    if (this.others !== undefined) schema.additionalProperties = this.others;
    const $defs = this.schemas.definitionsFor(this.usage);
    if ($defs) schema.$defs = $defs;
    return schema;
  }
}
