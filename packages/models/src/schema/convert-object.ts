import { isJsonObject, type JsonObject } from '@toolyard/core';
import { truncateText } from '@toolyard/sdk';
import { allowsNull } from './allows-null.js';
import {
  type Conversion,
  type Converted,
  listOf,
  noting,
  quoted,
  unchanged,
} from './conversion.js';
import type { Dialect } from './dialects.js';
import { propertiesOf } from './merge.js';
import { restoreDigits } from './restore-digits.js';

const SUFFIX_CHARS = 8;

interface Member extends Converted {
  key: string;
  /** Whether a null from the model means that the member is left out. */
  nullIsAbsent: boolean;
}

/** The `properties`, `required` and `additionalProperties` of an object. */
export function convertObject(node: JsonObject, path: string, conversion: Conversion): Converted {
  const { dialect } = conversion;
  const properties = propertiesOf(node);
  const required = new Set(listOf(node.required).map(String));
  const keys = [...new Set([...Object.keys(properties), ...(dialect.subset ? required : [])])];
  const shownAs = legalKeys([...new Set([...keys, ...required])], dialect);
  const members = new Map<string, Member>();
  for (const key of keys) {
    const at = `${path}/properties/${key.replaceAll('~', '~0').replaceAll('/', '~1')}`;
    const shown = shownAs.get(key) ?? key;
    const original = Object.hasOwn(properties, key) ? properties[key] : {};
    let { schema, restore } = conversion.convert(original, at);
    if (shown !== key) {
      conversion.lose(at, 'name', `shown as ${shown}`);
      schema = noting(schema, `Stands for ${quoted(key, conversion)}`);
    }
    const optional = !required.has(key);
    if (dialect.strict && optional) schema = orNull(schema);
    const nullIsAbsent = optional && !allowsNull(original, conversion.root);
    members.set(shown, { key, schema, restore, nullIsAbsent });
  }

  const schema: JsonObject = {
    properties: Object.fromEntries([...members].map(([shown, member]) => [shown, member.schema])),
  };
  if (dialect.strict) schema.required = [...members.keys()];
  else if (required.size > 0) schema.required = [...required].map((key) => shownAs.get(key));

  const extra = node.additionalProperties;
  let restoreExtra = unchanged;
  if (dialect.subset) {
    if (dialect.strict) schema.additionalProperties = false;
    if (extra !== undefined && extra !== schema.additionalProperties) {
      const message = extra ? 'further properties are not offered' : 'not taken';
      conversion.lose(path, 'additionalProperties', message);
    }
  } else if (isJsonObject(extra)) {
    const converted = conversion.convert(extra, `${path}/additionalProperties`);
    schema.additionalProperties = converted.schema;
    restoreExtra = converted.restore;
  } else if (typeof extra === 'boolean') schema.additionalProperties = extra;

  const restoreMember = ([shown, value]: [string, unknown]): [string, unknown][] => {
    const member = members.get(shown);
    if (!member) return [[shown, restoreExtra(value)]];
    return value === null && member.nullIsAbsent ? [] : [[member.key, member.restore(value)]];
  };
  return {
    schema,
    restore(value) {
      if (!isJsonObject(value)) return value;
      const restored = Object.fromEntries(Object.entries(value).flatMap(restoreMember));
      for (const shown of Object.keys(value)) {
        const member = members.get(shown);
        restoreDigits([value, shown], [restored, member?.key ?? shown], member?.schema ?? extra);
      }
      return restored;
    },
  };
}

/** A distinct legal key for each key. Legal ones stay as they are. */
function legalKeys(
  keys: readonly string[],
  { oddKeyCharacters: odd, maxKeyChars }: Dialect,
): Map<string, string> {
  const tidy = (key: string) => {
    const plain = key.replace(odd, '_');
    return maxKeyChars ? plain.slice(0, maxKeyChars) || '_' : plain;
  };
  const taken = new Set(keys.filter((key) => tidy(key) === key));
  let suffix = 1;
  return new Map(
    keys.map((key) => {
      let shown = tidy(key);
      if (shown === key) return [key, key];
      const stem = truncateText(shown, (maxKeyChars ?? Infinity) - SUFFIX_CHARS);
      while (taken.has(shown)) shown = `${stem}_${++suffix}`;
      taken.add(shown);
      return [key, shown];
    }),
  );
}

function orNull(schema: JsonObject): JsonObject {
  if (allowsNull(schema, {})) return schema;
  if (Array.isArray(schema.anyOf)) return { ...schema, anyOf: [...schema.anyOf, { type: 'null' }] };
  if (typeof schema.type !== 'string') return { anyOf: [schema, { type: 'null' }] };
  const nullable = { ...schema, type: [schema.type, 'null'] };
  return Array.isArray(schema.enum) ? { ...nullable, enum: [...schema.enum, null] } : nullable;
}
