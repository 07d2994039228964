import { isJsonObject, type JsonObject } from '@toolyard/core';
import { type Conversion, listOf, told, typeOf, withNotes } from './conversion.js';

/** A schema as a choice between schemas that each have one type. */
export interface Split {
  /** What describes the value whichever alternative it takes. */
  shared: JsonObject;
  /** Without null. A `nested` one is a branch of `anyOf` or `oneOf`, and may need splitting itself. */
  alternatives: { schema: JsonObject; path: string; nested: boolean }[];
  nullable: boolean;
}

const SHARED = new Set(['title', 'description', 'default', 'examples', 'deprecated']);
const NUMERIC = ['minimum', 'maximum', 'exclusiveMinimum', 'exclusiveMaximum', 'multipleOf'];
const KEYWORDS_OF: Readonly<Record<string, readonly string[]>> = {
  object: ['properties', 'required', 'additionalProperties', 'minProperties', 'maxProperties'],
  array: ['items', 'prefixItems', 'minItems', 'maxItems', 'uniqueItems'],
  string: ['pattern', 'minLength', 'maxLength'],
  number: NUMERIC,
  integer: NUMERIC,
};
const TYPED = new Set(Object.values(KEYWORDS_OF).flat());

export function splitAlternatives(node: JsonObject, path: string, conversion: Conversion): Split {
  const entries = Object.entries(node);
  const prose = Object.fromEntries(entries.filter(([keyword]) => SHARED.has(keyword)));
  const { anyOf, oneOf, ...own } = Object.fromEntries(
    entries.filter(([keyword]) => !SHARED.has(keyword)),
  );
  if (oneOf && !anyOf) conversion.lose(path, 'oneOf', 'shown as anyOf');
  const notes =
    oneOf && anyOf ? [told('oneOf', oneOf, path, conversion, 'it is beside anyOf')] : [];
  const shared = withNotes(prose, notes);
  const branches = listOf(anyOf ?? oneOf);
  if (branches.length === 0) return { shared, ...splitTypes(own, path, conversion) };

  const isNull = (branch: unknown) => isJsonObject(branch) && branch.type === 'null';
  // `{ not: {} }` matches nothing: some generators write it for "may be left out".
  const isNever = (branch: unknown) => branch === false || JSON.stringify(branch) === '{"not":{}}';
  const alternatives = branches.flatMap((branch, index) => {
    if (isNull(branch) || isNever(branch)) return [];
    const plain = isJsonObject(branch) && Object.keys(own).length === 0;
    const schema = plain ? branch : { ...own, allOf: [branch] };
    return [{ schema, path: `${path}/${anyOf ? 'anyOf' : 'oneOf'}/${index}`, nested: true }];
  });
  return { shared, alternatives, nullable: alternatives.length === 0 || branches.some(isNull) };
}

function splitTypes(node: JsonObject, path: string, conversion: Conversion): Omit<Split, 'shared'> {
  const { const: constant, enum: listed, type: declared, ...rest } = node;
  const values = 'const' in node ? [constant] : listOf(listed);
  const types = values.length > 0 ? typesOfValues(values, declared) : typesOf(node);
  const concrete = types.filter((type) => type !== 'null');
  const applies = (keyword: string, type: string) =>
    !TYPED.has(keyword) || KEYWORDS_OF[type]?.includes(keyword);
  if (types.length === 0)
    return { alternatives: [{ schema: rest, path, nested: false }], nullable: false };

  for (const keyword of Object.keys(rest)) {
    if (!concrete.some((type) => applies(keyword, type)))
      conversion.lose(path, keyword, 'does not apply to the type');
  }
  const alternatives = concrete.map((type) => {
    const schema = Object.fromEntries(
      Object.entries(rest).filter(([keyword]) => applies(keyword, type)),
    );
    const choices = values.filter(
      (value) => typeOf(value) === (type === 'integer' ? 'number' : type),
    );
    return {
      schema: { type, ...schema, ...(choices.length > 0 && { enum: choices }) },
      path,
      nested: false,
    };
  });
  return { alternatives, nullable: concrete.length < types.length };
}

function typesOfValues(values: unknown[], declared: unknown): string[] {
  const whole =
    [declared].flat().includes('integer') &&
    values.every((value) => typeof value !== 'number' || Number.isInteger(value));
  return [...new Set(values.map(typeOf))].map((type) =>
    type === 'number' && whole ? 'integer' : type,
  );
}

function typesOf(node: JsonObject): string[] {
  if (node.type !== undefined) return [node.type].flat().map(String);
  const implied = Object.entries(KEYWORDS_OF).find(([, keywords]) =>
    keywords.some((keyword) => keyword in node),
  );
  return implied ? [implied[0]] : [];
}
