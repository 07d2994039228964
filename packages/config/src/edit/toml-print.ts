import { isJsonObject, type JsonObject, ToolyardError } from '@toolyard/core';
import type { TomlPath } from './toml-members.js';

/** A header names no index: it means the latest table of an array. */
function tomlKey(path: TomlPath): string {
  const names = path.filter((step) => typeof step === 'string');
  return names.map((name) => (/^[\w-]+$/.test(name) ? name : tomlValue(name))).join('.');
}

/** A value on one line. */
export function tomlValue(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value).replaceAll('\x7f', '\\u007f');
  if (typeof value === 'boolean' || Number.isFinite(value)) return String(value);
  if (Array.isArray(value)) return `[${value.map(tomlValue).join(', ')}]`;
  if (!isJsonObject(value)) {
    throw new ToolyardError('CONFIG_INVALID', `TOML has no ${value}. Leave that value out.`);
  }
  const pairs = membersOf(value).map(([key, item]) => tomlPair([key], item));
  return pairs.length > 0 ? `{ ${pairs.join(', ')} }` : '{}';
}

export function tomlPair(path: TomlPath, value: unknown): string {
  return `${tomlKey(path)} = ${tomlValue(value)}`;
}

/** A table and those within it. One that holds only tables needs no header. */
export function tomlTables(path: TomlPath, table: JsonObject): string {
  const members = membersOf(table);
  const pairs = members.flatMap(([key, item]) => (isJsonObject(item) ? [] : tomlPair([key], item)));
  const inner = members.flatMap(([key, item]) =>
    isJsonObject(item) ? tomlTables([...path, key], item) : [],
  );
  const own = [`[${tomlKey(path)}]`, ...pairs].join('\n');
  return (pairs.length > 0 || inner.length === 0 ? [own, ...inner] : inner).join('\n\n');
}

function membersOf(table: JsonObject): [string, unknown][] {
  return Object.entries(table).filter(([, value]) => value !== undefined);
}
