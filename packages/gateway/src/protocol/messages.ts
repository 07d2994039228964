import type { Caller, JsonObject } from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';

/** The revision with no handshake, in which every request says who is asking. */
export const MODERN_REVISION = '2026-07-28';

/** The revisions that begin with `initialize`, the latest first. */
export const LEGACY_REVISIONS = ['2025-11-25', '2025-06-18', '2025-03-26', '2024-11-05'];

/** The `_meta` keys of the modern revision. */
export const META = {
  protocolVersion: 'io.modelcontextprotocol/protocolVersion',
  clientCapabilities: 'io.modelcontextprotocol/clientCapabilities',
  logLevel: 'io.modelcontextprotocol/logLevel',
  serverInfo: 'io.modelcontextprotocol/serverInfo',
  subscriptionId: 'io.modelcontextprotocol/subscriptionId',
} as const;

/** Everything is declared, since any extension may be added while a client is connected. */
export const CAPABILITIES = {
  tools: { listChanged: true },
  prompts: { listChanged: true },
  resources: { listChanged: true, subscribe: true },
  completions: {},
  logging: {},
};

/** Sends a message to a client, and gives false if there is no way to it. */
export type Send = (message: PipeMessage) => boolean;

/** Says who a client is by now, with its present roles, or `undefined` if it is no longer let in. */
export type CallerNow = () => Promise<Caller | undefined>;

/** One request of a client, from its arrival to its answer. */
export interface ClientRequest {
  readonly id: string | number;
  readonly method: string;
  readonly params: JsonObject;
  readonly meta: JsonObject | undefined;
  readonly caller: Caller;
  readonly callerNow: CallerNow;
  readonly session: string | undefined;
  /** True when other clients may have the same caller and session. */
  readonly shared: boolean;
  /** Aborts when the client cancels. */
  readonly controller: AbortController;
  /** Sends what belongs to this request, ahead of its answer. */
  readonly send: Send;
  /** Set by whoever still uses `controller` after the answer, so that it is not used again. */
  keepsController: boolean;
  /** When its last progress was sent, on the monotonic clock. */
  progressAt: number | undefined;
}

export function notification(method: string, params?: JsonObject): PipeMessage {
  return { jsonrpc: '2.0', method, params };
}

/** Equal for the same caller, whatever its roles are at the time. */
export function identityOf({ id, tenant }: Caller): string {
  return JSON.stringify([tenant, id]);
}
