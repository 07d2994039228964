import { isJsonObject, type JsonObject } from '@toolyard/core';
import { exactNumber } from '@toolyard/core/json';
import { encodeHeaderValue, HEADER } from './headers.js';

const MARK = 'x-mcp-header';
const HEADER_NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const MIRRORED_TYPES: readonly unknown[] = ['string', 'integer', 'boolean'];
const HOLD_DATA = ['const', 'default', 'enum', 'examples'];
const HOLD_NAMED_SCHEMAS = ['patternProperties', 'dependentSchemas', '$defs', 'definitions'];

/** An argument that is repeated in a header, for proxies that route by it. */
export interface MirroredParam {
  header: string;
  path: readonly string[];
}

/** The arguments that a schema marks with `x-mcp-header`. Throws if a mark breaks MCP's rules. */
export function mirroredParams(inputSchema: unknown): MirroredParam[] {
  const found = new Map<string, MirroredParam>();

  // `path` is absent below any keyword but `properties`, where a mark is not allowed.
  function visit(schema: unknown, path: string[] | undefined): void {
    if (Array.isArray(schema)) for (const branch of schema) visit(branch, undefined);
    if (!isJsonObject(schema)) return;
    for (const [keyword, value] of Object.entries(schema)) {
      if (keyword === MARK) mark(value, schema.type, path);
      else if (keyword === 'properties' && isJsonObject(value)) {
        for (const [name, child] of Object.entries(value)) visit(child, path && [...path, name]);
      } else if (HOLD_NAMED_SCHEMAS.includes(keyword) && isJsonObject(value)) {
        visit(Object.values(value), undefined);
      } else if (!HOLD_DATA.includes(keyword)) visit(value, undefined);
    }
  }

  function mark(name: unknown, type: unknown, path: string[] | undefined): void {
    const fault = (what: string) => new Error(`its ${MARK} ${JSON.stringify(name)} ${what}`);
    if (typeof name !== 'string' || !HEADER_NAME.test(name)) throw fault('is no header name');
    if (!path?.length) throw fault('is not on a plain property');
    if (!MIRRORED_TYPES.includes(type)) throw fault('is not on a string, integer or boolean');
    if (found.has(name.toLowerCase())) throw fault('is used twice');
    found.set(name.toLowerCase(), { header: HEADER.paramPrefix + name, path });
  }

  visit(inputSchema, []);
  return [...found.values()];
}

/** Whether every `x-mcp-header` mark in a tool's input schema keeps MCP's rules. */
export function hasValidHeaderMarks(inputSchema: unknown): boolean {
  try {
    mirroredParams(inputSchema);
    return true;
  } catch {
    // Which rule was broken matters only to a client that is to send the headers.
    return false;
  }
}

/** The headers for one call. An argument that is absent or null has none. */
export function paramHeaders(
  params: readonly MirroredParam[],
  args: JsonObject,
): Record<string, string> {
  const headers: Record<string, string> = {};
  for (const { header, path } of params) {
    const holder = path
      .slice(0, -1)
      .reduce<unknown>((at, name) => (isJsonObject(at) ? at[name] : null), args);
    const name = path.at(-1) ?? '';
    const value = isJsonObject(holder) ? holder[name] : null;
    // A header gives an integer in decimal, however the body spells it.
    const digits = exactNumber(holder, name)?.match(/^(-?\d+)(\.0+)?$/)?.[1];
    if (['string', 'number', 'boolean'].includes(typeof value))
      headers[header] = encodeHeaderValue(digits ?? `${value}`);
  }
  return headers;
}
