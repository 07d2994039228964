import { type Caller, isJsonObject, type JsonObject } from '@toolyard/core';
import { copyExactNumber } from '@toolyard/core/json';
import type { PipeMessage } from '@toolyard/mcp';
import { LEGACY_REVISIONS } from '@toolyard/mcp/protocol';
import type { WireError } from '../repair/errors.js';
import type { RepairLog } from '../repair/repair-log.js';
import type { WireTool } from '../tools/wire-tool.js';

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

/** The caller and session of a request, which decide the instances that serve it. */
export type Asker = Pick<ClientRequest, 'caller' | 'session'>;

/** One request of a client, from its arrival to its answer. */
export interface ClientRequest {
  readonly id: string | number;
  readonly method: string;
  readonly params: JsonObject;
  readonly meta: JsonObject | undefined;
  /** The revision of MCP that its client speaks. Revisions are dates, so they compare as text. */
  readonly revision: string;
  /** What its client has declared, in the handshake or in the request itself. */
  readonly declared: JsonObject;
  /** The same object for all requests of one session or stream, as a key for what is remembered of it. */
  readonly client: object;
  /** Hears of what had to be changed in the messages for it. */
  readonly repairs: RepairLog;
  readonly caller: Caller;
  readonly callerNow: CallerNow;
  readonly session: string | undefined;
  /** True when other clients may have the same caller and session. */
  readonly shared: boolean;
  /** The tool that it calls, if that was looked up on its arrival. */
  readonly tool: WireTool | undefined;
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

/** An error under the id of a request or of its answer, digit for digit, or else under `otherwise`. */
export function errorAnswer(about: unknown, error: WireError, otherwise?: null): PipeMessage {
  const id = isJsonObject(about) && isId(about.id) ? about.id : otherwise;
  // A pipe's type has no null id, which only an error can have.
  return copyExactNumber(about, 'id', { jsonrpc: '2.0', id, error } as PipeMessage);
}

/** Whether a value can be a request's id, or a progress token. */
export function isId(value: unknown): value is string | number {
  return typeof value === 'string' || typeof value === 'number';
}

/** The revision that is spoken with a client whose `initialize` asks for this one. */
export function agreedRevision(asked: unknown): string {
  return LEGACY_REVISIONS.find((revision) => revision === asked) ?? LEGACY_REVISIONS[0];
}

/** Whether a batch is answered with an array, as in JSON-RPC. MCP has had none since 2025-06-18. */
export function hasBatches(revision: string | undefined): boolean {
  return revision === undefined || revision < '2025-06-18';
}

/** The id of an error that is about no known request. JSON-RPC has null, which MCP 2025-11-25 leaves out. */
export function unknownId(revision: string | undefined): null | undefined {
  return revision !== undefined && revision >= '2025-11-25' ? undefined : null;
}

export function isSameCaller(one: Caller, other: Caller | undefined): boolean {
  return other !== undefined && one.id === other.id && one.tenant === other.tenant;
}

/** Equal for the same caller, whatever its roles are at the time. */
export function identityOf({ id, tenant }: Caller): string {
  return JSON.stringify([tenant, id]);
}
