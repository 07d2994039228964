import { isJsonObject } from '@toolyard/core';

type Check = (value: unknown) => boolean;

const isText: Check = (value) => typeof value === 'string';
const isSchema: Check = (value) => typeof value === 'boolean' || isJsonObject(value);
const isNames: Check = (value) =>
  Array.isArray(value) && value.every(isText) && new Set(value).size === value.length;
const mapOf =
  (check: Check): Check =>
  (value) =>
    isJsonObject(value) && Object.values(value).every(check);

const CHECKS: [keywords: string, Check][] = [
  ['title description pattern format contentEncoding contentMediaType', isText],
  ['minimum maximum', Number.isFinite],
  ['exclusiveMinimum exclusiveMaximum', (v) => Number.isFinite(v) || typeof v === 'boolean'],
  ['multipleOf', (value) => Number.isFinite(value) && Number(value) > 0],
  [
    'minLength maxLength minItems maxItems minProperties maxProperties minContains maxContains',
    // Gemini reads these into 64 bits.
    (value) => Number.isSafeInteger(value) && Number(value) >= 0,
  ],
  ['uniqueItems deprecated readOnly writeOnly', (value) => typeof value === 'boolean'],
  ['required enum examples anyOf oneOf allOf prefixItems', Array.isArray],
  ['not if then else contains propertyNames contentSchema additionalProperties', isSchema],
  ['additionalItems unevaluatedProperties unevaluatedItems', isSchema],
  ['items', (value) => isSchema(value) || Array.isArray(value)],
  ['properties', isJsonObject],
  ['patternProperties dependentSchemas', mapOf(isSchema)],
  ['dependentRequired', mapOf(isNames)],
  ['dependencies', mapOf((value) => isSchema(value) || isNames(value))],
];
const CHECK_OF: ReadonlyMap<string, Check> = new Map(
  CHECKS.flatMap(([keywords, check]) => keywords.split(' ').map((word) => [word, check] as const)),
);

/** A provider refuses the whole request for a keyword whose value JSON Schema does not allow. */
export function isWellTyped(keyword: string, value: unknown): boolean {
  if (value === null) return keyword === 'const' || keyword === 'default';
  return CHECK_OF.get(keyword)?.(value) ?? true;
}
