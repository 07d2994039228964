import { isJsonObject, type JsonObject } from '@toolyard/core';

/**
 * A body as the MCP SDK is to judge it. The protocol allows any integer as an id or progress token,
 * but the SDK refuses one of more than 53 bits, so each such is replaced by 0.
 */
export function withShortIds(body: unknown): unknown {
  return Array.isArray(body) ? body.map(shortened) : shortened(body);
}

function shortened(message: unknown): unknown {
  if (!isJsonObject(message)) return message;
  const copy = short(message, 'id');
  const { params } = message;
  if (!isJsonObject(params) || !isJsonObject(params._meta)) return copy;
  return { ...copy, params: { ...params, _meta: short(params._meta, 'progressToken') } };
}

function short(holder: JsonObject, key: string): JsonObject {
  const value = holder[key];
  const isLong = typeof value === 'number' && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isLong ? { ...holder, [key]: 0 } : holder;
}
