import type { Caller, JsonObject } from '@toolyard/core';

/** A JSON-RPC message in either direction. */
export interface Message {
  jsonrpc: '2.0';
  id?: number | string;
  method?: string;
  params?: unknown;
  result?: unknown;
  error?: RpcError;
  /** In the response to a call: what it used. */
  usage?: Record<string, number>;
}

export interface RpcError {
  code: number;
  message: string;
  /** `name` is that of a declared error. */
  data?: { name?: string };
}

export interface InitializeParams {
  api: 1;
  name: string;
  version: string;
  config: JsonObject;
  /** The methods of each declared service. */
  services: Record<string, string[]>;
}

export interface CallParams {
  arguments: JsonObject;
  context: {
    requestId: string;
    caller?: Caller;
    session?: string;
    deadline: number;
    quota: { timeoutMs: number; memoryMb: number; concurrency: number };
  };
}

/** The code of a failure that the manifest does not declare. */
export const UNDECLARED = 2000;

/** What Node itself may take, on top of a module's `memory_mb`. */
export const RUNTIME_MB = 32;

/** The exit code with which a worker says that it has passed its memory limit. */
export const OUT_OF_MEMORY_EXIT = 77;

/** The message of something thrown, without any stack trace that was pasted into it. */
export function withoutStack(message: string): string {
  return message
    .replace(/Traceback \(most recent call last\):\n(?:[ \t].*\n)*/g, '')
    .replace(/\n[ \t]+at .*|\nRequire stack:(?:\n- .*)*/g, '')
    .trim();
}

export function toRpcError(thrown: unknown): RpcError {
  const { code, name, message }: JsonObject = Object(thrown);
  const label = typeof code === 'string' ? code : name;
  return {
    code: typeof code === 'number' ? code : UNDECLARED,
    message: withoutStack(typeof message === 'string' ? message : String(thrown)),
    data: typeof label === 'string' ? { name: label } : undefined,
  };
}
