import { isJsonObject, type JsonObject } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { type References, whyUnresolved } from '../description/references.js';
import { annotated, holds, KEYWORDS, modernize } from './keywords.js';
import { hasParts, mergeParts, Redeclarations, restricts } from './merge-parts.js';

/** Sizes count schemas. A shared one that is larger goes to `$defs`, so that copies cannot multiply. */
const MAX_COPIED = 50;
/** What lies deeper goes to `$defs` too, and is converted from there. */
const MAX_DEPTH = 24;
/** Some APIs' types all lead to one another. A tool gets those that are nearest to its arguments. */
const MAX_DEFINED = 2000;
const LEFT_OPEN = { description: 'Not described here, since the schema is too large.' };

/** What a converted schema amounts to. */
export class Usage {
  size = 0;
  readonly definitions = new Set<Definition>();

  include({ size, definitions }: Usage): void {
    this.size += size;
    if (definitions.size > 0)
      for (const definition of definitions) this.definitions.add(definition);
  }
}

/** A schema that may be met more than once. */
interface Definition {
  source: JsonObject;
  name: string;
  converted?: { schema: JsonObject; usage: Usage };
  isConverting?: boolean;
  isRecursive?: boolean;
}

/** Turns a description's schemas into JSON Schema 2020-12 for requests, each once and only if it is used. */
export class Schemas {
  /** Whether a number was met that `JSON.parse` may have rounded. */
  hasLongNumber = false;
  readonly #definitions = new Map<JsonObject, Definition>();
  readonly #names = new Set<string>();
  readonly #redeclarations = new Redeclarations();

  constructor(
    private readonly references: References,
    private readonly report: (problem: string) => void,
  ) {}

  /** Converts a schema whose own keywords are to be looked at, so the result is never a reference. */
  open(source: unknown, usage: Usage, depth = 0): JsonObject {
    if (!isJsonObject(source)) return source === false ? { not: {} } : {};
    return this.#plain(mergeParts(source, this.#target, this.#redeclarations), usage, depth);
  }

  /** The `$defs` that schemas with this usage need, if any. */
  definitionsFor(usage: Usage): JsonObject | undefined {
    if (usage.definitions.size === 0) return undefined;
    const needed = new Set(usage.definitions);
    const entries: [string, JsonObject][] = [];
    let size = 0;
    for (const definition of needed) {
      const converted = size < MAX_DEFINED ? this.#define(definition, 0) : undefined;
      entries.push([definition.name, converted?.schema ?? LEFT_OPEN]);
      size += converted?.usage.size ?? 0;
      for (const next of converted?.usage.definitions ?? []) needed.add(next);
    }
    return Object.fromEntries(entries);
  }

  readonly #target = (reference: string): unknown => {
    const target = this.references.target(reference);
    if (target === undefined)
      this.report(`An argument takes any value, because ${whyUnresolved(reference)}`);
    return target;
  };

  #convert(source: unknown, usage: Usage, depth: number): JsonObject {
    if (!isJsonObject(source)) return this.open(source, usage);
    if (!hasParts(source) && depth < MAX_DEPTH) return this.#plain(source, usage, depth);
    const reference = soleReference(source);
    if (reference === undefined) return this.#share(source, 'Schema', usage, depth);
    const target = this.#target(reference);
    const shared = isJsonObject(target)
      ? this.#share(target, reference, usage, depth)
      : this.open(target, usage);
    return annotated(shared, source);
  }

  #share(source: JsonObject, reference: string, usage: Usage, depth: number): JsonObject {
    const definition = this.#definitions.get(source) ?? { source, name: this.#name(reference) };
    this.#definitions.set(source, definition);
    if (definition.isConverting) definition.isRecursive = true;
    else if (depth < MAX_DEPTH) this.#define(definition, depth);
    const { converted, isRecursive, name } = definition;
    if (converted && !isRecursive && converted.usage.size <= MAX_COPIED) {
      usage.include(converted.usage);
      return converted.schema;
    }
    usage.size++;
    usage.definitions.add(definition);
    return { $ref: `#/$defs/${name}` };
  }

  #define(definition: Definition, depth: number): Definition['converted'] {
    if (definition.converted) return definition.converted;
    const usage = new Usage();
    definition.isConverting = true;
    definition.converted = { schema: this.open(definition.source, usage, depth), usage };
    definition.isConverting = false;
    return definition.converted;
  }

  #name(reference: string): string {
    const stem = reference.slice(reference.lastIndexOf('/') + 1).replace(/[^\w.-]/g, '_') || '_';
    const name = this.#names.has(stem) ? `${stem}-${this.#names.size}` : stem;
    if (this.#names.has(name)) return this.#name(name);
    this.#names.add(name);
    return name;
  }

  #plain(source: JsonObject, usage: Usage, depth: number): JsonObject {
    const schema: JsonObject = {};
    const inner = (member: unknown) => this.#convert(member, usage, depth + 1);
    const isSent = (property: unknown) => !this.#isReadOnly(property, 0);
    usage.size++;
    for (const keyword in source) {
      const value = source[keyword];
      const kind = KEYWORDS.get(keyword);
      if (kind === undefined) continue;
      if (kind === 'schema') schema[keyword] = typeof value === 'boolean' ? value : inner(value);
      else if (kind === 'schemas') {
        if (Array.isArray(value) && value.length > 0) schema[keyword] = value.map(inner);
      } else if (kind === 'map') {
        if (!isJsonObject(value)) continue;
        const members: [string, JsonObject][] = [];
        for (const name in value) if (isSent(value[name])) members.push([name, inner(value[name])]);
        schema[keyword] = Object.fromEntries(members);
      } else if (holds(keyword, value)) {
        schema[keyword] = value;
        if (!isLong(value)) continue;
        this.hasLongNumber = true;
        copyExactNumber(source, keyword, schema);
      }
    }
    if (Array.isArray(source.required)) {
      const properties = isJsonObject(source.properties) ? source.properties : {};
      const names = source.required.map(String).filter((name) => isSent(properties[name]));
      if (names.length > 0) schema.required = [...new Set(names)];
    }
    return modernize(source, schema);
  }

  #isReadOnly(source: unknown, hops: number): boolean {
    if (!isJsonObject(source) || hops > 4) return false;
    const { readOnly, $ref, allOf } = source;
    if (typeof readOnly === 'boolean') return readOnly;
    if (typeof $ref === 'string') return this.#isReadOnly(this.references.target($ref), hops + 1);
    return Array.isArray(allOf) && allOf.some((part) => this.#isReadOnly(part, hops + 2));
  }
}

/** The reference that a schema amounts to, if it only adds annotations. OpenAPI 3.0 needs `allOf` for that. */
function soleReference(source: JsonObject): string | undefined {
  const { $ref, allOf } = source;
  for (const keyword in source) if (keyword !== 'allOf' && restricts(keyword)) return undefined;
  if (!Array.isArray(allOf)) return typeof $ref === 'string' ? $ref : undefined;
  const [only] = allOf;
  const isSole = $ref === undefined && allOf.length === 1 && isJsonObject(only);
  return isSole && Object.keys(only).length === 1 && typeof only.$ref === 'string'
    ? only.$ref
    : undefined;
}

function isLong(value: unknown): boolean {
  if (Array.isArray(value)) return value.some((item) => typeof item === 'number' && isLong(item));
  return typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
}
