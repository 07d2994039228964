import type { Caller, JsonObject } from '@toolyard/core';
import type { PipeMessage } from '@toolyard/mcp';
import type { RepairLog } from '../repair/repair-log.js';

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
  /** The revision of MCP that its client speaks. Revisions are dates, so they compare as text. */
  readonly revision: string;
  /** The same object for all requests of one session or stream, as a key for what is remembered of it. */
  readonly client: object;
  /** Hears of what had to be changed in the messages for it. */
  readonly repairs: RepairLog;
  readonly caller: Caller;
  readonly callerNow: CallerNow;
  readonly session: string | undefined;
  /** True when other clients may have the same caller and session. */
  readonly shared: boolean;
  /** Aborts when the client cancels. */
  readonly controller: AbortController;
  /** Sends what belongs to this request, ahead of its answer. */
  readonly send: Send;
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
