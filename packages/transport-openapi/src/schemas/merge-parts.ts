import { isJsonObject, type JsonObject } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import { ANNOTATIONS, KEYWORDS } from './keywords.js';

/** A longer chain of parts is left as it is written. */
const MAX_PARTS = 200;
const MAX_PAIRS = 10_000;
/** Each of these means something else beside another part's than beside its own. */
const LINKED = [
  ['if', 'then', 'else'],
  ['minimum', 'exclusiveMinimum'],
  ['maximum', 'exclusiveMaximum'],
  ['prefixItems', 'items'],
  ['contains', 'minContains', 'maxContains'],
];

type Target = (reference: string) => unknown;

/**
 * Joins two declarations of one property. The same two always give the same object, so that a type
 * which redeclares its parent's recursive members is seen to be a cycle.
 */
export class Redeclarations {
  readonly #pairs = new Map<unknown, Map<unknown, JsonObject>>();
  #count = 0;

  /** Past the bound, the declaration that was met first stands alone. */
  join(earlier: unknown, own: unknown): unknown {
    const pairs = this.#pairs.get(earlier) ?? new Map<unknown, JsonObject>();
    if (!pairs.has(own) && this.#count < MAX_PAIRS) {
      this.#count++;
      this.#pairs.set(earlier, pairs.set(own, { allOf: [own, earlier] }));
    }
    return pairs.get(own) ?? earlier;
  }
}

export function hasParts(schema: JsonObject): boolean {
  return typeof schema.$ref === 'string' || Array.isArray(schema.allOf);
}

/** Whether a keyword restricts the values of a schema. */
export function restricts(keyword: string): boolean {
  if (keyword === 'type' || keyword === 'required') return true;
  return KEYWORDS.has(keyword) && !ANNOTATIONS.includes(keyword);
}

/**
 * Makes one schema of a schema, what it refers to and the members of its `allOf`. Authors use those
 * to extend an object, so all properties are put together, also if one part allows no others.
 * Restrictions that differ between parts stay in `allOf`.
 */
export function mergeParts(
  schema: JsonObject,
  target: Target,
  redeclarations: Redeclarations,
): JsonObject {
  if (!hasParts(schema)) return schema;
  const merged: JsonObject = Object.create(null);
  const properties = new Map<string, unknown>();
  const required: unknown[] = [];
  const others: unknown[] = [];
  const seen = new Set<unknown>();

  function add(part: unknown): void {
    if (!isJsonObject(part) || seen.has(part)) return;
    if (seen.add(part).size > MAX_PARTS) return void others.push(part);
    const differing: JsonObject = {};
    const apart = linkedDifferently(merged, part);
    for (const [keyword, value] of Object.entries(part)) {
      if (keyword === '$ref' || keyword === 'allOf') continue;
      // A type may extend the union that lists it. Taken over, that would lead back to it without end.
      if ((keyword === 'oneOf' || keyword === 'anyOf') && listsAny(value, seen, target)) continue;
      if (keyword === 'properties' && isJsonObject(value)) {
        for (const [name, own] of Object.entries(value)) {
          const earlier = properties.get(name);
          properties.set(name, earlier === undefined ? own : redeclarations.join(earlier, own));
        }
      } else if (keyword === 'required') required.push(...(Array.isArray(value) ? value : []));
      else if (apart.includes(keyword)) copy(part, keyword, differing);
      else if (!(keyword in merged)) copy(part, keyword, merged);
      else if (merged[keyword] !== value && restricts(keyword)) copy(part, keyword, differing);
    }
    delete differing.additionalProperties;
    if (Object.keys(differing).length > 0)
      others.push(Object.assign(differing, { nullable: merged.nullable }));
    if (typeof part.$ref === 'string') add(target(part.$ref));
    if (Array.isArray(part.allOf)) part.allOf.forEach(add);
  }

  add(schema);
  if (properties.size > 0) merged.properties = Object.fromEntries(properties);
  return Object.assign(merged, { required, allOf: others });
}

/** The linked keywords that a part cannot add to those of earlier parts. */
function linkedDifferently(merged: JsonObject, part: JsonObject): string[] {
  return LINKED.filter(
    (group) => group.some((one) => one in merged) && group.some((one) => merged[one] !== part[one]),
  ).flat();
}

/** Whether a union, or one within it, has any of these schemas as a member. */
function listsAny(union: unknown, schemas: ReadonlySet<unknown>, target: Target): boolean {
  const members = new Set<unknown>(Array.isArray(union) ? union : []);
  for (const member of members) {
    if (!isJsonObject(member)) continue;
    const schema = typeof member.$ref === 'string' ? target(member.$ref) : member;
    if (schemas.has(schema)) return true;
    const inner = isJsonObject(schema) && (schema.oneOf ?? schema.anyOf);
    if (Array.isArray(inner)) for (const one of inner) members.add(one);
  }
  return false;
}

function copy(from: JsonObject, keyword: string, to: JsonObject): void {
  to[keyword] = from[keyword];
  copyExactNumber(from, keyword, to);
}
