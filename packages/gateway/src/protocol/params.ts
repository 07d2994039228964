import type { JsonObject } from '@toolyard/core';
import { keepExactNumbers } from '@toolyard/core/json';
import { RPC_CODE } from '@toolyard/mcp/protocol';
import type * as z from 'zod';
import type { ClientRequest } from './messages.js';
import { RpcError } from './rpc-error.js';

const OWN_META = /^(progressToken$|io\.modelcontextprotocol\/|toolyard\/)/;

/** The request's parameters, or an error that names the one at fault. */
export function parseParams<Value>(
  schema: z.ZodType<Value>,
  { method, params }: ClientRequest,
): Value {
  const parsed = schema.safeParse(params);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues
    .slice(0, 5)
    .map(({ path, message }) => `${path.join('.')}: ${message}`);
  throw new RpcError(
    RPC_CODE.invalidParams,
    `Invalid params of ${method}. ${problems.join('; ')}.`,
  );
}

/** A request's `_meta` without what belongs to this hop, or to Toolyard's own packages. */
export function metaToPassOn(meta: JsonObject | undefined): JsonObject | undefined {
  let passed: JsonObject | undefined;
  for (const key in meta) {
    if (OWN_META.test(key)) continue;
    passed ??= {};
    passed[key] = meta[key];
  }
  return keepExactNumbers(meta, passed);
}
