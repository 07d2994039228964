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
  const walk = (node: unknown, path: string) => {
    if (!isJsonObject(node)) return;
    for (const [rule, broken] of Object.entries(rulesFor(rules, node, root))) {
      if (broken) found.push(`${path}: ${rule}`);
    }
    for (const [key, child] of Object.entries({ ...map(node.$defs), ...map(node.properties) }))
      walk(child, `${path}/${key}`);
    const others = [
      node.items,
      node.additionalProperties,
      node.anyOf,
      node.oneOf,
      node.allOf,
      node.prefixItems,
    ];
    for (const child of others.flat()) walk(child, `${path}/*`);
  };
  walk(root, '');
  return found;
}

function rulesFor(rules: Rules, node: JsonObject, root: JsonObject): Record<string, boolean> {
  const types = [node.type].flat();
  const fields = Object.keys(node);
  const keys = Object.keys(map(node.properties));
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
    'an unknown format': 'format' in node && node.format !== 'enum' && node.format !== 'date-time',
    'an object with no properties': node.type === 'object' && keys.length === 0,
    'properties outside an object':
      node.type !== 'object' && ('properties' in node || 'required' in node),
    'fields beside anyOf': 'anyOf' in node && fields.length > 1,
    'an odd key': keys.some((key) => !/^[a-zA-Z_]\w{0,63}$/.test(key)),
  };
}
