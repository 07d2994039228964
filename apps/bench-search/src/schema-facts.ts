import { isJsonObject, type JsonObject } from '@toolyard/core';
import { list, map } from '../../../packages/models/test/provider-rules.js';

/** One thing that a schema says about the value at a place. */
export interface Fact {
  /** The names of the properties that lead there, with `*` for an array's items and `+` for further properties. */
  place: string;
  keyword: string;
  value: string;
}

const NESTING = [
  'properties',
  'items',
  'anyOf',
  'oneOf',
  'allOf',
  '$ref',
  '$defs',
  'definitions',
  '$schema',
];

/** All that a schema says, in a form that is the same however it is written. */
export function factsOf(root: JsonObject | undefined): Fact[] {
  const facts: Fact[] = [];
  const walk = (node: unknown, place: string, followed: unknown[]) => {
    if (!isJsonObject(node) || followed.includes(node)) return;
    const say = (keyword: string, value: unknown) =>
      facts.push({
        place,
        keyword,
        value: typeof value === 'string' ? value : JSON.stringify(value),
      });
    for (const [keyword, value] of Object.entries(node)) {
      if (
        NESTING.includes(keyword) ||
        (typeof value === 'boolean' && keyword.startsWith('exclusive'))
      )
        continue;
      if (keyword === 'nullable') say('type', 'null');
      else if (keyword === 'additionalProperties' && isJsonObject(value)) say(keyword, 'a schema');
      else if (keyword === 'const') say('enum', value);
      else if (keyword === 'minimum' && node.exclusiveMinimum === true)
        say('exclusiveMinimum', value);
      else if (['type', 'enum', 'required'].includes(keyword))
        for (const one of [value].flat()) say(keyword, one);
      else say(keyword, value);
    }
    const trail = [...followed, node];
    for (const [key, child] of Object.entries(map(node.properties))) {
      say('properties', key);
      walk(child, `${place}/${key}`, trail);
    }
    walk(node.items, `${place}/*`, trail);
    walk(node.additionalProperties, `${place}/+`, trail);
    const pointer = typeof node.$ref === 'string' ? node.$ref.split('/').slice(1) : undefined;
    const target = pointer?.reduce<unknown>(
      (at, key) => (Array.isArray(at) ? at[Number(key)] : map(at)[key]),
      root,
    );
    const branches = [target, ...list(node.anyOf), ...list(node.oneOf), ...list(node.allOf)];
    // A branch that matches nothing says nothing.
    for (const branch of branches)
      if (JSON.stringify(branch) !== '{"not":{}}') walk(branch, place, trail);
  };
  walk(root, '', []);
  return facts;
}

/** The place, as in a fact, to which a JSON pointer into a schema leads. */
export function placeOf(pointer: string): string {
  return pointer.replace(
    /\/properties(\/[^/]*)|\/(?:any|one)Of\/\d+|(\/items)/g,
    (_, key, items) => key ?? (items ? '/*' : ''),
  );
}
