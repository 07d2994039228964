// Checks written from the providers' rules. They share no code with the conversion.
import { isJsonObject, type JsonObject } from '@toolyard/core';

export type Rules = 'openai' | 'openai-strict' | 'anthropic' | 'gemini';

const GEMINI_FIELDS =
  `type format title description nullable enum maxItems minItems properties required
  minProperties maxProperties minLength maxLength pattern example anyOf propertyOrdering default items
  minimum maximum`.split(/\s+/);
const STRICT_FIELDS =
  `type title description enum const anyOf properties required additionalProperties
  items pattern format multipleOf maximum exclusiveMaximum minimum exclusiveMinimum minItems maxItems
  $defs $ref`.split(/\s+/);

export const list = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
export const map = (value: unknown): JsonObject => (isJsonObject(value) ? value : {});

/** Every reason for which the provider would refuse these parameters. */
export function violations(rules: Rules, root: JsonObject | undefined): string[] {
  if (root === undefined) return rules === 'gemini' ? [] : ['no schema'];
  const found: string[] = [];
  if (root.type !== 'object') found.push('the root is no object');
  for (const keyword of ['anyOf', 'oneOf', 'allOf', 'enum', 'not']) {
    if (keyword in root) found.push(`${keyword} at the root`);
  }
  if (hasHalf(root)) found.push('half of a surrogate pair');
  const total = { properties: 0, choices: 0, chars: 0 };
  const walk = (node: unknown, path: string, depth: number, nesting: number) => {
    if (!isJsonObject(node)) return;
    const level = nesting + (node.properties || node.items ? 1 : 0);
    if (rules === 'gemini' && depth > 32) found.push(`${path}: deeper than 32`);
    if (rules === 'openai-strict' && level > 10) found.push(`${path}: nested more than 10 times`);
    total.properties += Object.keys(map(node.properties)).length;
    total.choices += list(node.enum).length;
    total.chars += [node.properties, node.$defs]
      .flatMap((names): unknown[] => Object.keys(map(names)))
      .concat(list(node.enum))
      .join('').length;
    for (const [rule, broken] of Object.entries(rulesFor(rules, node, root))) {
      if (broken) found.push(`${path}: ${rule}`);
    }
    for (const [key, child] of Object.entries(map(node.$defs))) walk(child, `/$defs/${key}`, 1, 0);
    for (const [key, child] of Object.entries(map(node.properties)))
      walk(child, `${path}/${key}`, depth + 1, level);
    const others = [
      node.items,
      node.additionalProperties,
      node.anyOf,
      node.oneOf,
      node.allOf,
      node.prefixItems,
      [node.not, node.if, node.then, node.else, node.contains, node.propertyNames],
      Object.values(map(node.patternProperties)),
    ];
    for (const child of others.flat()) walk(child, `${path}/*`, depth + 1, level);
  };
  walk(root, '', 1, 0);
  if (rules === 'openai-strict') {
    if (total.properties > 5000) found.push('more than 5,000 properties');
    if (total.choices > 1000) found.push('more than 1,000 choices');
    if (total.chars > 120_000) found.push('more than 120,000 characters of names and choices');
  }
  return found;
}

/** Whether a string or key anywhere in the value has half of a surrogate pair. */
export function hasHalf(value: unknown): boolean {
  if (typeof value === 'string') return Buffer.from(value).toString() !== value;
  return typeof value === 'object' && value !== null && Object.entries(value).flat().some(hasHalf);
}

function rulesFor(rules: Rules, node: JsonObject, root: JsonObject): Record<string, boolean> {
  const types = [node.type].flat();
  const fields = Object.keys(node);
  const keys = Object.keys(map(node.properties));
  const patterns = [node.pattern ?? [], Object.keys(map(node.patternProperties))].flat();
  const strings = list(node.enum).filter((value) => typeof value === 'string');
  const all = {
    'a reference that leads nowhere':
      '$ref' in node && !(String(node.$ref).replace('#/$defs/', '') in map(root.$defs)),
    'a draft 4 bound': [node.exclusiveMinimum, node.exclusiveMaximum].some(
      (bound) => typeof bound === 'boolean',
    ),
    'items as an array': Array.isArray(node.items),
  };
  if (rules === 'anthropic') {
    return { ...all, 'an odd key': keys.some((key) => !/^[a-zA-Z0-9_.-]{1,64}$/.test(key)) };
  }
  const complete = {
    ...all,
    'an object without properties': types.includes('object') && !isJsonObject(node.properties),
    'a lookaround or back-reference': patterns.some((pattern) =>
      /\(\?<?[=!]|\\[1-9k]/.test(String(pattern).replace(/\\[\\(]/g, '')),
    ),
    'an array without items': types.includes('array') && !node.items,
  };
  if (rules === 'openai') return complete;
  const typed = {
    ...complete,
    'no type': !node.type && !node.anyOf && !node.$ref,
    'a required name that is no property': list(node.required).some(
      (key) => !keys.includes(String(key)),
    ),
  };
  if (rules === 'openai-strict') {
    return {
      ...typed,
      'an unknown keyword': fields.some((field) => !STRICT_FIELDS.includes(field)),
      'a quote or line break in a literal': [...keys, ...strings].some((text) =>
        /["\n]/.test(text),
      ),
      'a long enum': strings.length > 250 && strings.join('').length > 15_000,
      'an open object': types.includes('object') && node.additionalProperties !== false,
      'an optional property': keys.some((key) => !list(node.required).includes(key)),
      'keywords beside $ref': '$ref' in node && fields.length > 1,
      'an unknown format':
        'format' in node &&
        !/^(date-time|time|date|duration|email|hostname|ipv[46]|uuid)$/.test(String(node.format)),
    };
  }
  return {
    ...typed,
    'an unknown field': fields.some((field) => !GEMINI_FIELDS.includes(field)),
    'a list of types, or null': Array.isArray(node.type) || node.type === 'null',
    'an enum of other than strings':
      'enum' in node &&
      (node.type !== 'string' || list(node.enum).some((value) => typeof value !== 'string')),
    'an empty choice': strings.includes(''),
    'an unknown format': 'format' in node && node.format !== 'enum' && node.format !== 'date-time',
    'an object with no properties': node.type === 'object' && keys.length === 0,
    'properties outside an object':
      node.type !== 'object' && ('properties' in node || 'required' in node),
    'fields beside anyOf': 'anyOf' in node && fields.length > 1,
    'an odd key': keys.some((key) => !/^[a-zA-Z_]\w{0,63}$/.test(key)),
  };
}
