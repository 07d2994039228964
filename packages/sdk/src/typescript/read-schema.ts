import { isJsonObject, type JsonObject } from '@toolyard/core';
import { commentOn, declaredKinds, literalType } from './keywords.js';
import { baseOf, follow, type Located } from './references.js';
import {
  ANY_SLOT,
  anyOfKinds,
  chainOf,
  type Definition,
  intersection,
  KIND,
  NEVER,
  type Slot,
  type Type,
  UNKNOWN,
  UNREAD,
  union,
} from './type-tree.js';

const MAX_DEPTH = 40;
/** Each member, item, alternative and value of an enum is a step. */
const MAX_STEPS = 10_000;
/** These may name further members, under conditions that a type cannot state. */
const CONDITIONAL = ['then', 'else', 'dependentSchemas', 'dependencies', 'dependentRequired'];

type Place = Omit<Located, 'schema'> & { depth: number };

/**
 * The type of the values that a JSON Schema accepts, or a looser one. `name` is for the schema
 * itself, in case it refers to itself.
 */
export function readSchema(schema: unknown, name: string): Type {
  return isJsonObject(schema) ? new SchemaReader(schema).readAll(name) : UNKNOWN;
}

/**
 * References and combinations are followed at once, while members and items wait in a queue. So a
 * definition that is met while it is being read is one that TypeScript would refuse as circular,
 * and it is the deepest members that go unread when the steps run out.
 */
class SchemaReader {
  readonly #root: JsonObject;
  readonly #isOldDraft: boolean;
  readonly #definitions = new Map<unknown, Definition>();
  readonly #queue: (() => void)[] = [];
  #steps = MAX_STEPS;

  constructor(root: JsonObject) {
    this.#root = root;
    this.#isOldDraft = typeof root.$schema === 'string' && /draft-0\d/.test(root.$schema);
  }

  readAll(name: string): Type {
    const type = this.#define(this.#root, name, { base: this.#root, depth: 0 });
    for (const read of this.#queue) read();
    return type;
  }

  #read(schema: unknown, outer: Place): Type {
    if (schema === false) return NEVER;
    if (!isJsonObject(schema)) return UNKNOWN;
    if (outer.depth >= MAX_DEPTH) return UNREAD;
    const place = { base: baseOf({ schema, base: outer.base }), depth: outer.depth + 1 };
    const { $ref, $dynamicRef, $recursiveRef, allOf, anyOf, oneOf } = schema;
    // Up to draft-07, the keywords beside a reference mean nothing.
    const type =
      $ref !== undefined && this.#isOldDraft
        ? this.#reference($ref, { ...place, base: outer.base })
        : intersection([
            $ref === undefined ? UNKNOWN : this.#reference($ref, place),
            ($dynamicRef ?? $recursiveRef) ? UNREAD : UNKNOWN,
            ...this.#each(allOf, place),
            this.#ownType(schema, place),
            union(this.#each(anyOf, place)),
            union(this.#each(oneOf, place)),
          ]);
    return schema.nullable === true ? union([type, anyOfKinds(KIND.null)]) : type;
  }

  #each(schemas: unknown, place: Place): Type[] {
    if (!Array.isArray(schemas) || schemas.length === 0) return [UNKNOWN];
    return this.#afford(schemas.length) ? schemas.map((one) => this.#read(one, place)) : [UNREAD];
  }

  #reference(reference: unknown, { base, depth }: Place): Type {
    const target = follow(reference, base);
    return target ? this.#define(target.schema, target.name, { base: target.base, depth }) : UNREAD;
  }

  #define(schema: unknown, name: string, place: Place): Type {
    let definition = this.#definitions.get(schema);
    if (!definition) {
      definition = { name, type: UNREAD, comment: commentOn(schema), uses: 0, chain: 0 };
      this.#definitions.set(schema, definition);
      const type = this.#read(schema, place);
      definition.chain = chainOf(type) + 1;
      if (definition.chain <= MAX_DEPTH) definition.type = type;
    }
    const { type } = definition;
    if (type === UNREAD || type === UNKNOWN) return type;
    definition.uses++;
    return { form: 'reference', definition, kinds: type.kinds, width: type.width };
  }

  #ownType(schema: JsonObject, place: Place): Type {
    const kinds = declaredKinds(schema);
    const values = schema.const === undefined ? schema.enum : [schema.const];
    if (Array.isArray(values) && values.length > 0 && this.#afford(values.length)) {
      const literals = values.map(literalType);
      const fitting = literals.filter((literal) => literal.kinds & kinds);
      return union(fitting.length > 0 ? fitting : literals);
    }
    // Without `type`, `properties` says nothing against a string.
    return union([
      kinds & KIND.object ? this.#object(schema, place) : NEVER,
      kinds & KIND.array ? this.#array(schema, place) : NEVER,
      anyOfKinds(kinds & ~(KIND.object | KIND.array)),
    ]);
  }

  #object(schema: JsonObject, place: Place): Type {
    const properties = isJsonObject(schema.properties) ? schema.properties : {};
    const listed: unknown[] = Array.isArray(schema.required) ? schema.required : [];
    const required = new Set(listed.filter((name) => typeof name === 'string'));
    const names = [...new Set([...Object.keys(properties), ...required])];
    const others = otherMembers(schema, names.length > 0);
    if (names.length === 0 && !others) return anyOfKinds(KIND.object);
    const shape = { form: 'object', kinds: KIND.object, width: 1 } as const;
    if (!this.#afford(names.length + (others?.length ?? 0)))
      return { ...shape, members: [], others: [ANY_SLOT] };
    const members = names.map((name) => ({
      name,
      required: required.has(name),
      slot: Object.hasOwn(properties, name) ? this.#slot(properties[name], place) : ANY_SLOT,
    }));
    return { ...shape, members, others: others?.map((one) => this.#slot(one, place)) };
  }

  #array(schema: JsonObject, place: Place): Type {
    const { prefixItems, items, additionalItems, minItems, maxItems } = schema;
    const [first, rest]: [unknown[], unknown] = Array.isArray(items)
      ? [items, additionalItems]
      : [Array.isArray(prefixItems) && !this.#isOldDraft ? prefixItems : [], items];
    if ((first.length === 0 && rest === undefined) || !this.#afford(first.length + 1))
      return anyOfKinds(KIND.array);
    const isFull = first.length > 0 && typeof maxItems === 'number' && maxItems <= first.length;
    return {
      form: 'array',
      first: first.map((one) => this.#slot(one, place)),
      required: typeof minItems === 'number' ? minItems : 0,
      rest: this.#slot(isFull ? false : rest, place),
      kinds: KIND.array,
      width: 1,
    };
  }

  #slot(schema: unknown, place: Place): Slot {
    const slot = { type: UNREAD, comment: commentOn(schema) };
    this.#queue.push(() => {
      slot.type = this.#read(schema, place);
    });
    return slot;
  }

  #afford(steps: number): boolean {
    if (steps > this.#steps) return false;
    this.#steps -= steps;
    return true;
  }
}

/** The schemas of the members that `properties` does not list, if the type is to speak of them. */
function otherMembers(schema: JsonObject, hasMembers: boolean): unknown[] | undefined {
  const { patternProperties, additionalProperties, unevaluatedProperties } = schema;
  const patterns = isJsonObject(patternProperties) ? Object.values(patternProperties) : [];
  if (additionalProperties === false)
    return hasMembers && patterns.length === 0 ? undefined : patterns;
  if (additionalProperties !== undefined) return [...patterns, additionalProperties];
  const isOpen =
    patterns.length > 0 ||
    unevaluatedProperties ||
    CONDITIONAL.some((keyword) => keyword in schema);
  return isOpen ? [true] : undefined;
}
