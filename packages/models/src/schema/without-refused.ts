import { isJsonObject, type JsonObject } from '@toolyard/core';
import { HALVES_REPLACED, wellFormed } from '../well-formed.js';
import {
  type Conversion,
  type Converted,
  listOf,
  told,
  unchanged,
  withNotes,
} from './conversion.js';
import { patternFault } from './pattern-fault.js';

/** One level of a schema with the patterns that the provider would refuse in its description. */
export function withoutRefusedPatterns(
  node: JsonObject,
  path: string,
  conversion: Conversion,
): JsonObject {
  const { pattern, patternProperties } = node;
  const faultOf = (source: string) => patternFault(source, conversion.dialect.patterns);
  const moved = new Map<string, string>();
  const fault = typeof pattern === 'string' && faultOf(pattern);
  if (fault) moved.set('pattern', fault);
  const keys = isJsonObject(patternProperties) ? Object.keys(patternProperties) : [];
  const keyFault = keys.map(faultOf).find(Boolean);
  if (keyFault) {
    moved.set('patternProperties', keyFault);
    // These would now forbid the properties that the patterns allowed.
    for (const keyword of ['additionalProperties', 'unevaluatedProperties'])
      if (keyword in node) moved.set(keyword, 'it depends on patternProperties');
  }
  if (moved.size === 0) return node;
  const notes = [...moved].map(([keyword, why]) =>
    told(keyword, node[keyword], path, conversion, why),
  );
  const kept = Object.entries(node).filter(([keyword]) => !moved.has(keyword));
  return withNotes(Object.fromEntries(kept), notes);
}

/** The same level with whole characters in its choices, and the way back to the original ones. */
export function withoutHalves(node: JsonObject, path: string, conversion: Conversion): Converted {
  const mend = (value: unknown) => (typeof value === 'string' ? wellFormed(value) : value);
  const keyword = 'const' in node ? 'const' : 'enum';
  const choices = keyword === 'const' ? [node.const] : listOf(node.enum);
  if (choices.every((choice) => Object.is(mend(choice), choice)))
    return { schema: node, restore: unchanged };
  conversion.lose(path, keyword, HALVES_REPLACED);
  const originals = new Map(choices.map((choice) => [mend(choice), choice]));
  const shown = [...originals.keys()];
  return {
    schema: { ...node, [keyword]: keyword === 'const' ? shown[0] : shown },
    restore: (value) => originals.get(value) ?? value,
  };
}
