import { isJsonObject, type JsonObject } from '@toolyard/core';
import { CHARS_A_STEP, type Conversion, listOf, noting, told, withNotes } from './conversion.js';
import { malformedKeywords, modernize, resolveReference } from './modernize.js';

/** The keywords that describe a value and do not constrain it. */
export const PROSE: ReadonlySet<string> = new Set(['title', 'description', 'default', 'examples']);

const LITERALS = [...PROSE, 'enum', 'const', 'pattern', 'required'];
/** Each reference that is followed may take a level of the stack. */
const MAX_FOLLOWED = 1000;

export function propertiesOf(schema: JsonObject): JsonObject {
  return isJsonObject(schema.properties) ? schema.properties : {};
}

/** Folds `$ref` and `allOf` into one level. `seen` gains the references that were followed. */
export function mergeParts(
  node: unknown,
  path: string,
  conversion: Conversion,
  seen = new Set<unknown>(),
): JsonObject {
  const notes: string[] = [];
  return withNotes(fold(node, path, conversion, seen, notes), notes);
}

function fold(
  node: unknown,
  path: string,
  conversion: Conversion,
  seen: Set<unknown>,
  notes: string[],
): JsonObject {
  const { $ref, allOf, ...merged } = modernize(node);
  for (const keyword of malformedKeywords(node))
    conversion.lose(path, keyword, 'left out, since its value is not one that providers take');
  conversion.spend(1 + listOf(merged.enum).length + Object.keys(propertiesOf(merged)).length);
  conversion.spend(literalChars(merged) / CHARS_A_STEP);
  const parts = [...listOf(allOf)];
  if ($ref !== undefined && !seen.has($ref)) {
    if (seen.add($ref).size > MAX_FOLLOWED) throw new RangeError('Too many references in a row.');
    const target = resolveReference(conversion.root, $ref);
    if (target === undefined) conversion.lose(path, '$ref', `${$ref} is not in the schema`);
    else parts.unshift(target);
  }
  for (const part of parts) {
    for (const [keyword, value] of Object.entries(fold(part, path, conversion, seen, notes))) {
      const own = merged[keyword];
      if (own === undefined) merged[keyword] = value;
      else if (keyword === 'required') merged.required = [...new Set([own, value].flat())];
      else if (keyword === 'properties' && isJsonObject(value)) {
        merged.properties = joinProperties([propertiesOf(merged), value], 'allOf');
      } else if (!PROSE.has(keyword) && JSON.stringify(own) !== JSON.stringify(value)) {
        notes.push(`also ${told(keyword, value, path, conversion, 'there are several')}`);
      }
    }
  }
  return merged;
}

/** The size of what is copied as it stands, once for each reference that leads here. */
function literalChars(schema: JsonObject): number {
  return JSON.stringify(LITERALS.flatMap((keyword) => schema[keyword] ?? [])).length;
}

/** The root as one plain object, since no provider takes a choice of shapes there. */
export function flattenRoot(
  node: unknown,
  conversion: Conversion,
  seen = new Set<unknown>(),
): JsonObject {
  const { anyOf, oneOf, ...merged } = mergeParts(node, '', conversion, seen);
  let root: JsonObject = { ...merged, type: 'object' };
  for (const keyword of ['not', 'enum', 'const']) {
    if (keyword in root)
      root = withNotes(root, [
        told(keyword, root[keyword], '', conversion, 'it is not taken at the root'),
      ]);
    delete root[keyword];
  }
  for (const [keyword, choices] of Object.entries({ anyOf, oneOf })) {
    const branches = listOf(choices).map((choice) =>
      flattenRoot(choice, conversion, new Set(seen)),
    );
    if (branches.length === 0) continue;
    const needs = branches.map((branch) => listOf(branch.required));
    const sets = needs.map((names) => new Set(names));
    const always = (needs[0] ?? []).filter((name) => sets.every((set) => set.has(name)));
    const offered = joinProperties(branches.map(propertiesOf), 'anyOf');
    root.properties = { ...offered, ...propertiesOf(root) };
    root.required = [...new Set([...listOf(root.required), ...always])];
    if (needs.every((names) => names.length > always.length)) {
      root = noting(
        root,
        `Give one of these sets: ${needs.map((names) => names.join(' + ')).join('; ')}`,
      );
    }
    conversion.lose('', keyword, 'the alternatives are merged into one object');
  }
  return root;
}

function joinProperties(maps: readonly JsonObject[], keyword: 'allOf' | 'anyOf'): JsonObject {
  const variants = new Map<string, Map<string, unknown>>();
  for (const [key, schema] of maps.flatMap((map) => Object.entries(map))) {
    variants.set(key, (variants.get(key) ?? new Map()).set(JSON.stringify(schema), schema));
  }
  return Object.fromEntries(
    [...variants].map(([key, distinct]) => {
      const schemas = [...distinct.values()];
      return [key, schemas.length === 1 ? schemas[0] : { [keyword]: schemas }];
    }),
  );
}
